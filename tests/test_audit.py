"""`audit`, with the shipped model."""

import json
import shutil

import pytest
from tiny import call

from factcheck.audit.document import read_blocks

MEDALS = "Country,Gold,Silver\nNorway,14,9\nGermany,11,12\nCanada,9,7\nJapan,7,8\n"
ORDERS = "Month,Shop,Orders\nJanuary,Harbour,412\nJanuary,Station,530\nMarch,Harbour,675\nMarch,Station,561\n"


def sentences(text, format):
    return [found for block in read_blocks(text, format) for found in block.sentences()]


def test_markdown_sentences_know_their_lines():
    text = (
        "---\ntitle: A\n---\n# Heading\n\nThe U.S. won **9** [medals](http://a.b).[^1] It was\r\nglad. So were we.\n\n"
        "```\nCode is not prose.\n```\n\n- One ~~false~~ item.\n- Another\n\n> Quoted.\n\n<p>\nRaw &amp; plain.</p>\n\n"
        "|a|b|\n|-|-|\n|A cell.|2|\n\nThe end."
    )
    assert sentences(text, "md") == [
        ("The U.S. won 9 medals.", 6),
        ("It was glad.", 6),
        ("So were we.", 7),
        ("One item.", 13),
        ("Another", 14),
        ("Quoted.", 16),
        ("Raw & plain.", 19),
        ("The end.", 25),
    ]


def test_html_sentences_know_their_lines():
    page = "<title>No</title><nav>Home</nav><script>x = 'No.'</script>\n"
    page += "<p>We sold 12<sup>3</sup> boats.\n<b>All</b> red.<p>Next<ul><li>a<li>b</ul>"
    assert sentences(page, "html") == [("We sold 12 boats.", 2), ("All red.", 3), ("Next", 3), ("a", 3), ("b", 3)]


def test_plain_text_is_unwrapped():
    text = "Results\nThe first sentence runs on past the end of its line, as far as\n"
    text += "Norway. Then <b> another.\n\n* An item of the list.\n"
    assert sentences(text, "text") == [
        ("The first sentence runs on past the end of its line, as far as Norway.", 2),
        ("Then <b> another.", 3),
        ("An item of the list.", 5),
    ]


def test_mistakes_are_listed_as_a_linter_lists_them(factcheck, write):
    write("medals.csv", MEDALS)
    write("report.md", "# Games\n\nNorway won 14 gold medals.\nCanada won 10 gold medals.\n")
    first, quoted, summary = factcheck("audit", "report.md", "medals.csv").out.splitlines()
    assert first.startswith("report.md:4: mistake:")
    assert "9" in first
    assert (quoted.strip(), summary) == ("Canada won 10 gold medals.", "1 mistake, 1 confirmed, 0 left alone")
    factcheck("audit", "report.md", "medals.csv", "--exit-status", code=1)
    factcheck("audit", "-", "medals.csv", "--exit-status", stdin="The weather was kind.")


def test_a_refutation_that_is_in_doubt_raises_no_alarm(write, tmp_path, monkeypatch, capsys):
    write("medals.csv", MEDALS)
    write("report.md", "Canada won 10 gold medals.")
    monkeypatch.setattr("factcheck.audit.auditor.MISTAKE", 0)
    call("audit", tmp_path / "report.md", tmp_path / "medals.csv", "--json", "--exit-status")
    record = json.loads(capsys.readouterr().out)
    assert record["verdict"] == "unverifiable" and record["explanation"].startswith("It may be a mistake.")


def test_each_sentence_is_read_in_its_context(factcheck, write):
    write("medals.csv", MEDALS)
    write("orders.csv", ORDERS)
    expected = [
        ("Everyone enjoyed the winter.", "unverifiable", None),
        ("It won 3 gold medals.", "unverifiable", None),
        ("Germany won 11 gold medals.", "entailed", "medals.csv"),
        ("It also won 12 silver medals.", "entailed", "medals.csv"),
        ("However, Japan won 8 silver medals.", "entailed", "medals.csv"),
        ("It won 8 gold medals, which delighted the fans.", "refuted", "medals.csv"),
        ("Canada should win 20 gold medals.", "unverifiable", None),
        ("Harbour had 412 orders in January.", "entailed", "orders.csv"),
        ("Station had 530 orders that month.", "entailed", "orders.csv"),
        ("Ann has 5 cats.", "refuted", "report.md"),
    ]
    cats = "|Owner|Cats|\n|-|-|\n|Ann|2|\n|Bob|3|\n|Cy|6|\n|Dee|1|\n"
    write("report.md", "\n".join(row[0] for row in expected) + f"\n\n{cats}")
    records = factcheck("audit", "report.md", "medals.csv", "orders.csv", "--json").records
    assert [(record["statement"], record["verdict"], record["table"]) for record in records] == expected
    assert [record["line"] for record in records] == list(range(1, 11))
    assert records[3]["checked_as"] == "Germany won 12 silver medals."


def test_a_heading_sets_the_period_and_chooses_between_like_tables(factcheck, write):
    write("orders.csv", ORDERS)
    write("summer.csv", MEDALS.replace("14", "15"))
    write("winter.csv", MEDALS)
    write(
        "report.md",
        "# January\n\n## Trade\n\nThe total number of orders was 942.\n\n# Summer\n\nNorway won 14 gold medals.",
    )
    records = factcheck("audit", "report.md", "orders.csv", "winter.csv", "summer.csv", "--json").records
    assert [(record["verdict"], record["table"]) for record in records] == [
        ("entailed", "orders.csv"),
        ("refuted", "summer.csv"),
    ]


def test_bad_input_is_refused_and_no_input_is_replaced(factcheck, write):
    write("medals.csv", MEDALS)
    report = write("report.html", "<p>Norway won.</p>")
    assert "holds no table" in factcheck("audit", "report.html", code=2).error
    assert "must be a document" in factcheck("audit", "medals.csv", "report.html", code=2).error
    assert "would replace" in factcheck("audit", "report.html", "medals.csv", "--html", "report.html", code=2).error
    assert report.read_text() == "<p>Norway won.</p>"


def test_the_page_shows_evidence_on_a_click_and_keeps_text_as_text(factcheck, write, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium")
    write("medals.csv", MEDALS.replace("Canada", "Canada <img src=x>"))
    filler = "Hello there, reader.\n\n" * 60
    write("report.txt", filler + "Canada won 10 gold medals. We like <script>document.title = 'ran'</script> tags.")
    factcheck("audit", "report.txt", "medals.csv", "--html", "audit.html")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "audit.html").as_uri())
        assert page.locator("aside:visible").count() == 0
        page.click("main a.refuted")
        panel = page.locator("aside:visible")
        assert page.evaluate("scrollY") > 1000
        assert "9" in panel.locator("mark").all_inner_texts()
        assert "Canada <img src=x>" in panel.inner_text()
        assert (page.title(), page.locator("img, script").count(), len(requests)) == ("Audit of report.txt", 0, 1)
        panel.get_by_text("Close").click()
        assert page.locator("aside:visible").count() == 0
