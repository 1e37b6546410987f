"""Finds what is clipped, overlapping or out of reach on a match's page."""

SCREENS = {
    "small": (375, 553),
    "phone": (390, 844),
    "sideways": (740, 340),
    "laptop": (1280, 800),
    "television": (1920, 1080),
}


def misfits(page, size, may_scroll=False):
    """What is wrong with the page at a size, in words."""
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    return page.evaluate(FIND_MISFITS, may_scroll)


FIND_MISFITS = """async mayScroll => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const all = selector => [...document.querySelectorAll(selector)];
    const boxOf = node => node.getBoundingClientRect();
    const isShown = node => boxOf(node).width > 0 && getComputedStyle(node).visibility !== "hidden";
    const name = node => `${node.className} "${node.ariaLabel ?? node.textContent}"`;
    const found = [];

    const scrollers = all("html, .felt, .middle.scrolls, [data-form=grid], .moment, .action-bar")
        .filter(node => node.scrollHeight > node.clientHeight + 1);
    for (const node of scrollers) {
        if (!mayScroll || node.matches("html, .felt")) found.push(`${name(node)} scrolls`);
    }

    const within = (node, frame) => {
        const [a, b] = [boxOf(node), boxOf(frame)];
        const isAcross = a.left > b.left - 1 && a.right < b.right + 1;
        const isDown = a.top > b.top - 1 && a.bottom < b.bottom + 1;
        return isAcross && (isDown || scrollers.some(each => each.contains(node)));
    };
    const felt = document.querySelector(".felt");
    for (const node of all(".felt :is(.card, .plate, .reading, .track), .action-bar .button")) {
        const frame = felt.contains(node) ? felt : document.documentElement;
        const whole = node.closest(".tiles") ?? node;
        if (isShown(node) && !within(whole, frame)) found.push(`${name(node)} is clipped`);
    }

    const parts = all(".felt :is(.area, .plate, .reading, .headline b, .sign, .track)")
        .filter(node => isShown(node) && !node.closest(".scrolls"));
    parts.forEach((one, at) => parts.slice(at + 1).forEach(other => {
        const [a, b] = [boxOf(one), boxOf(other)];
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 1) found.push(`${name(one)} overlaps ${name(other)}`);
    }));

    // A finger needs some 12 pixels each way of a thing that nothing else covers.
    for (const node of all(".offered, .action-bar .button").filter(isShown)) {
        node.scrollIntoView({block: "nearest"});
        const {x, y, width, height} = boxOf(node);
        const isIt = (dx, dy) => node.contains(document.elementFromPoint(x + dx, y + dy));
        let isReached = node.closest(".ending, [inert], .felt:has(~ .preview)") !== null;
        for (let dy = 1; dy < height && !isReached; dy += 3) {
            for (let dx = 1; dx < width && !isReached; dx += 3) {
                isReached = isIt(dx, dy) && isIt(dx + 11, dy) && isIt(dx, dy + 9);
            }
        }
        if (!isReached) found.push(`${name(node)} is out of reach`);
    }
    return found;
}"""
