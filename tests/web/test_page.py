"""The page's files come together, and a browser keeps them until they change."""

import re
import shutil

from tablekit.web.http import page
from tests.web.guests import fetch


def addresses(site):
    return re.findall(r'(?:href|src)="(.+?)"', fetch(site, "").text)


def test_the_page_names_every_script_and_one_sheet_with_all_the_styles(site):
    named = addresses(site)
    scripts = {each.partition("/")[2] for each in named if each.endswith(".js")}
    assert scripts == {f.relative_to(page._CLIENT).as_posix() for f in page._CLIENT.rglob("*.js")}
    (styles,) = (fetch(site, each).text for each in named if each.endswith(".css"))
    assert all(file.read_text("utf-8") in styles for file in page._CLIENT.rglob("*.css"))


def test_files_are_kept_by_a_browser_and_a_change_to_any_gives_new_addresses(
    site, tmp_path, monkeypatch
):
    before = addresses(site)
    assert all("immutable" in fetch(site, each).headers["cache-control"] for each in before[:3])
    assert fetch(site, "").headers["cache-control"] == "no-cache"
    monkeypatch.setattr(page, "_CLIENT", shutil.copytree(page._CLIENT, tmp_path / "client"))
    assert addresses(site) == before
    (tmp_path / "client" / "voice.js").write_text("// Changed.\n")
    assert not set(addresses(site)) & set(before)
