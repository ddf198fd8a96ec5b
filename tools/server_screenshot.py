"""Takes the picture of the coverage grid that the docs show.

python -m tools.server_screenshot WORKSPACE REQUIREMENT docs/images/page.png
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from assetmatch.api import tokens
from assetmatch.workspace.folder import Workspace


def main(root: str, requirement: str, out: str) -> None:
    token = tokens.create_token(Workspace.open(Path(root)), "demo", "admin", days=0.01).token
    command = [str(Path(sys.executable).with_name("assetmatch")), "serve", "--port", "0", "-w", root]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as driver:
        try:
            assert server.stdout
            url = re.findall(r"http://[\d.:]+", server.stdout.readline())[0]
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1440, "height": 1080}, locale="en")
            page.set_default_timeout(300_000)
            page.goto(f"{url}/#token={token}")
            page.set_input_files("input[type=file]", requirement)
            for button in ("Read the requirement", "Find tables"):
                page.get_by_role("button", name=button).click()
            page.wait_for_selector(".coverage")
            page.mouse.move(0, 0)
            page.reload()  # For the status in the side bar.
            page.wait_for_selector(".coverage")
            page.wait_for_selector(".side .state .dot")
            page.screenshot(path=out, animations="disabled")
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
