"""Usage: links.py FOLDER FILE.md...

Fails if a link or a picture is dead in the built pages under FOLDER, or in the Markdown files.
Links to other sites are not followed.
"""

import re
import sys
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.ids: set[str] = set()
        self.links: list[str] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        self.ids.add(unquote(values.get("id") or ""))
        if tag in ("a", "img"):
            self.links.append(values.get("href") or values.get("src") or "")


@cache
def page(file: Path) -> Page:
    return Page(file.read_text(encoding="utf-8"))


def links_in(file: Path) -> list[str]:
    if file.suffix == ".html":
        return page(file).links
    prose = re.sub(r"```.*?```|`[^`]*`", "", file.read_text(encoding="utf-8"), flags=re.DOTALL)
    defined = dict(re.findall(r"^\[(.+)\]: (\S+)$", prose, flags=re.MULTILINE))
    by_label = [defined.get(label, f"[{label}]") for label in re.findall(r"\]\[(.+?)\]", prose)]
    return re.findall(r"\]\(([^)]*)\)", prose) + by_label


def is_dead(link: str, file: Path) -> bool:
    url = urlsplit(link)
    if url.scheme in ("http", "https", "data"):
        return False
    target = (file.parent / unquote(url.path)).resolve() if url.path else file
    if url.scheme or not target.exists():
        return True
    # A link to a heading in a Markdown file is checked in the page that is built from that file.
    if target.suffix != ".html":
        return False
    # A link to the source names a range of lines, and only single lines have ids.
    return re.sub(r"^(\d+)-\d+$", r"\1", unquote(url.fragment)) not in page(target).ids


def main(folder: str, *markdown: str) -> None:
    built = sorted(Path(folder).resolve().rglob("*.html"))
    if not built:
        sys.exit(f"There are no pages in {folder}.")
    links = [(link, file) for file in built + list(map(Path, markdown)) for link in links_in(file)]
    dead = [f"{file}: dead link to {link}" for link, file in links if is_dead(link, file)]
    if dead:
        sys.exit("\n".join(dead))
    print(f"All {len(links)} links lead somewhere.")


main(*sys.argv[1:])
