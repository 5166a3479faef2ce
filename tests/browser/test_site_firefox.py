"""A learner's way through the site in Firefox, by Selenium: Playwright cannot drive Debian's."""

import shutil
from zipfile import is_zipfile

import pytest
from browser.conftest import require
from browser.driver import PANEL, PATIENCE, notebook_of, until
from browser.site_driver import served
from selenium import webdriver
from selenium.webdriver.common.keys import Keys

LESSON = notebook_of(
    [
        "from cardlab import *\ndef deal_card(deck, hand):\n    hand.append(deck[0])",
        "check(deal_card).status",
        "flowchart(deal_card)",
        "activity('count-the-cards')",
        "int(input('How many? ')) * 2",
    ]
)


@pytest.fixture
def firefox(tmp_path):
    """A Firefox that can look up no host, and downloads to tmp_path."""
    program, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    require(program and driver, "the tests in Firefox need it and geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    for argument in ("--headless", "--width=1280", "--height=1800"):
        options.add_argument(argument)
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as opened:
        opened.implicitly_wait(PATIENCE)
        opened.set_script_timeout(PATIENCE)
        yield opened


def test_a_lesson_runs_outlasts_a_reload_and_is_restored_elsewhere(site, firefox, tmp_path):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def shows(text):
        until(lambda: text in find("body").get_property("textContent"), text)

    def arrive(url):
        firefox.get(f"{url}lab/index.html")
        until(lambda: firefox.execute_script("return Boolean(window.jupyterapp)"), "the site")
        firefox.execute_script("return jupyterapp.restored.then(() => null)")

    def command(name):
        firefox.execute_script(f"jupyterapp.commands.execute('{name}', {{path: 'mine.ipynb'}})")

    with served(site) as server, served(site) as elsewhere:
        arrive(server.url)
        firefox.execute_script(
            """return jupyterapp.serviceManager.contents.save(
                "mine.ipynb", {type: "notebook", format: "json", content: arguments[0]})""",
            LESSON,
        )
        command("docmanager:open")
        shows("How many?")
        command("notebook:run-all-cells")
        find(".jp-Stdin-input").send_keys("617", Keys.ENTER)
        shows("1234")
        shows("'failed'")
        assert find(".jp-OutputArea img").get_property("naturalWidth") > 0
        find(".cardlab-activity input").send_keys("3", Keys.TAB)
        firefox.execute_script("arguments[0].click()", find(".cardlab-activity .cardlab-submit"))
        shows("✓ Done")
        firefox.execute_script(f"return {PANEL}.context.save()")

        arrive(server.url)
        command("docmanager:open")
        shows("This is only a picture")
        shows("✓ Done")
        find("[data-command='cardlab:download']").click()
        download = tmp_path / "cardlab-course.zip"
        until(lambda: is_zipfile(download), "the download")

        arrive(elsewhere.url)
        find("#cardlab-zip").send_keys(str(download))
        shows("Your work is back: 2 files.")
        command("docmanager:open")
        shows("✓ Done")
        find(".cardlab-run-all").click()
        assert find(".cardlab-activity input").get_property("value") == "3"
