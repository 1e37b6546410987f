"""The topics are found in a family's file, in any format, among whatever else is there."""

import pytest

from tablekit_compatibility.packs.topics import read_topics
from tests.files.books import FORMATS, WORKBOOKS, write

pytestmark = pytest.mark.filterwarnings("error")

TOPICS = ("Dogs", "Rain, again", "First jobs")


@pytest.mark.parametrize("kind", FORMATS)
def test_only_the_column_of_topics_is_read(tmp_path, kind):
    rows = [["No.", "Topic", "Added by"], *([n * 2, t, "Ann"] for n, t in enumerate(TOPICS))]
    assert read_topics(str(write(tmp_path / f"ours.{kind}", rows))) == TOPICS


@pytest.mark.parametrize("kind", WORKBOOKS)
def test_a_sheet_of_notes_is_passed_over(tmp_path, kind):
    path = write(tmp_path / f"ours.{kind}", Notes=[["Buy crisps"]], List=[[t] for t in TOPICS])
    assert read_topics(str(path)) == TOPICS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ours.json", '["Dogs", "Rain, again", "First jobs"]'),
        ("ours.json", '{"title": "Ours", "topics": ["Dogs", "Rain, again", "First jobs"]}'),
        ("ours.json", '[{"card": 1, "topics": ["Dogs", "Rain, again", "First jobs"]}]'),
        ("ours.csv", "Our games night\nTopic\nDogs\nRain, again\nFirst jobs"),
        ("ours.csv", "Topics\nName;Prompt\nAnn;Dogs\nBo;Rain, again\nCy;First jobs"),
        ("ours.csv", "No.;Stuff;Written by\n1;Dogs;Ann\n2;Rain, again;Bo\n3;First jobs;Cy"),
        ("ours.csv", "Card;Roll 1;Roll 2;Roll 3\n1;Dogs;Rain, again;First jobs"),
        ("ours.csv", "Card;1;2;3;4;5;6\n1;Dogs;Rain, again;First jobs"),
        ("ours.csv", "1;Dogs\n2;Rain, again\n4;First jobs"),
        ("ours.txt", "Our games night\nTopics:\n1. Dogs\n2. Rain, again\n3. First jobs"),
        ("ours.txt", "Topic\tWhose\nDogs\tAnn\nRain, again\tBo\nFirst jobs\t"),
    ],
)
def test_titles_headings_and_numbers_are_not_topics(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert read_topics(str(tmp_path / name)) == TOPICS


@pytest.mark.parametrize(
    "lines", [("Questions", "Names", "Date", "Dogs"), ("Topic 1", "Topic 2", "Topic 3", "Topic 4")]
)
def test_a_topic_may_be_a_word_that_could_head_a_column(tmp_path, lines):
    (tmp_path / "ours.txt").write_text("\n".join(lines))
    assert read_topics(str(tmp_path / "ours.txt")) == lines


@pytest.mark.parametrize(
    ("text", "doubt", "topics"),
    [
        ("Kettle,Thing,easy\nSnoring,Act,easy\nMop,Thing,hard", "left out", "Kettle Snoring Mop"),
        ("Kettle,Ann\nSnoring,Bo", "even 'Ann'", "Kettle Ann Snoring Bo"),
    ],
)
def test_columns_without_headings_are_guessed_at_aloud(tmp_path, text, doubt, topics):
    (tmp_path / "ours.csv").write_text(text)
    with pytest.warns(UserWarning, match=f"{doubt}.*the heading Topic"):
        assert list(filter(None, read_topics(str(tmp_path / "ours.csv")))) == topics.split()


def test_a_topic_with_a_comma_is_no_header_and_hides_none_above_it(tmp_path):
    (tmp_path / "ours.csv").write_text("Topic\nDogs\nRules, rules\nCats")
    assert read_topics(str(tmp_path / "ours.csv")) == ("Dogs", "Rules, rules", "Cats")
