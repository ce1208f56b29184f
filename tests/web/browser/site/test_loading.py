import datetime as dt
import json
import os
import shutil
import time
from base64 import b64encode
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from web.browser.site.hosting import go_down, send
from web.browser.table import saved

WRONG = {
    "missing": lambda file: file.unlink(),
    "a page": lambda file: file.write_text("<!doctype html>Not here"),
    "half": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
}


def play_a_move(table):
    table.open("beleaguered-castle", 7)
    table.expect_moves(0)
    table.click("2H")
    table.expect_moves(1)


def wait_until_kept(page, *builds):
    page.evaluate(
        """async builds => {
            for (let tries = 0; tries < 1000; tries++) {
                const names = (await caches.keys()).map(name => name.split(" ").at(-1));
                const found = await navigator.serviceWorker.getRegistration("../");
                const isDone = found?.active?.state === "activated" && !found.installing;
                if (names.join() === builds && isDone && !found.waiting) return;
                await new Promise(resolve => setTimeout(resolve, 50));
            }
            throw new Error(`what is kept is not ${builds}`);
        }""",
        ",".join(builds),
    )


def build_of(host):
    [folder] = host.folder.glob("table-*")
    return folder.name


def deploy(host, name):
    """Puts a build that differs only in its name in place of the last."""
    old = build_of(host)
    shutil.move(host.folder / old, host.folder / name)
    solver = host.folder / name / "js/site/solver.js"
    before = digest(solver)
    for file in (solver, host.folder / "index.html", host.folder / "offline.js"):
        text = file.read_text().replace(old, name).replace(before, digest(solver))
        file.write_text(text)
        os.utime(file, (later := time.time() + len(name), later))


def digest(file):
    return b64encode(sha256(file.read_bytes()).digest()).decode()


def go_offline(table, host):
    go_down(host)
    table.page.context.new_cdp_session(table.page).send("Network.clearBrowserCache")
    table.page.context.set_offline(True)


def hold(table, name):
    held = []
    table.page.context.route(f"**/{name}", lambda request: held.append(request), times=1)
    return held


@pytest.mark.parametrize(("late", "share"), [("pyodide.asm.wasm", 0.3), ("pyodide.asm.js", 0.8)])
def test_the_page_shows_progress_before_the_solver_has_come(table, late, share):
    held = hold(table, late)
    table.open("citadel", 7)
    expect(table.button("New deal")).to_be_visible()
    bar = table.page.get_by_role("progressbar", name="Loading the solver…")
    table.page.wait_for_function(f"bar => bar.value > {share}", arg=bar.element_handle())
    assert bar.evaluate("bar => bar.value") < share + 0.15
    held[0].continue_()
    table.expect_moves(0)
    expect(table.page.get_by_role("progressbar")).to_have_count(0)


def test_while_the_solver_loads_settings_open_and_only_the_last_press_waits(table):
    held, page = hold(table, "pyodide.asm.wasm"), table.page
    page.goto(table.url)
    table.switch("Hints may peek", False)
    for name in ("Daily", "Hint", "How to play"):
        table.button(name).click()
    held[0].continue_()
    expect(page.locator("#rules-dialog")).to_be_visible()
    for route in ("games", "games"):  # By then, any earlier press has had its answer.
        send(page, route, None)
    page.evaluate("fetch('shares.json').then(() => new Promise(done => setTimeout(done, 500)))")
    assert (page.locator("dialog[open]").count(), table.notice.text_content()) == (1, "")


def test_scripts_that_are_late_are_not_said_to_have_failed_and_the_link_is_kept(table):
    held = hold(table, "js/game.js")
    table.page.goto(f"{table.url}?game=citadel&deal=7", wait_until="commit")
    expect(table.offer).to_have_text("The table is loading. If it does not come, reload the page.")
    expect(table.page.get_by_role("progressbar")).to_be_visible()
    held[0].continue_()
    expect(table.header).to_contain_text("Citadel 0 moves · Deal 7")


@pytest.mark.parametrize(
    ("name", "wrong"),
    [("pyodide.asm.wasm", "a page"), ("pyodide.asm.js", "missing"), ("castle.zip", "half")],
)
def test_a_solver_that_did_not_come_whole_can_be_tried_again(table, host, name, wrong):
    [file] = host.folder.glob(f"*/{name}")
    right, host.lasts = file.read_bytes(), True
    WRONG[wrong](file)
    today = dt.datetime.now(dt.UTC).date()
    won = json.dumps({"game": "golf", "date": str(today)})
    table.page.add_init_script(f"localStorage['castle.won.1:golf'] = '{won}'")
    table.open("citadel", 7)
    expect(table.offer).to_contain_text("The solver could not be loaded")
    file.write_bytes(right)
    table.button("Try again").click()
    assert table.offer.text_content() == ""
    expect(table.header).to_contain_text("Citadel 0 moves · Deal 7")
    expect(table.page.locator("#streak")).to_have_text("1")


def test_a_download_that_stalls_is_given_up(table):
    held = hold(table, "pyodide.asm.wasm")
    table.page.clock.install()
    table.open("citadel", 7)
    table.page.wait_for_function("() => document.querySelector('progress').value > 0.3")
    table.page.wait_for_timeout(500)
    table.page.clock.fast_forward(31_000)
    expect(table.offer).to_contain_text("The solver could not be loaded")
    held[0].abort()


def test_a_browser_that_cannot_run_the_solver_is_told_so(table, host):
    [file] = host.folder.glob("*/pyodide.asm.wasm")
    file.write_bytes(bytes(file.stat().st_size))
    table.open("citadel", 7)
    expect(table.offer).to_contain_text("This browser could not start the solver")


def test_it_plays_where_storage_is_forbidden(table):
    table.page.add_init_script("""
        const refuse = { get() { throw new DOMException("insecure", "SecurityError"); } };
        Object.defineProperties(window, { localStorage: refuse, BroadcastChannel: refuse });
        Object.defineProperty(navigator, "serviceWorker", refuse);""")
    play_a_move(table)
    expect(table.notice).to_have_text("This browser will not save your game.")


def test_damage_to_a_save_or_a_win_spoils_nothing_else(table):
    stored = saved("beleaguered-castle", 7, ["2H 1-F", "4D 2-8"])
    next(iter(stored.values()))["turns"][1] = [None]
    stored["castle.won.1:golf"] = {"game": "golf", "date": "2027-1-2"}
    table.page.add_init_script(
        f"Object.assign(localStorage, {json.dumps({k: json.dumps(v) for k, v in stored.items()})})"
    )
    table.open("beleaguered-castle", 7)
    expect(table.notice).to_contain_text("The saved game is damaged at move 2")
    table.expect_moves(1)
    assert send(table.page, "wins", None)["answer"]["wins"] == {}


def test_a_solver_that_fails_is_replaced(table):
    play_a_move(table)
    assert send(table.page, "no such route", {})["status"] == 503
    table.page.keyboard.press("u")
    table.expect_moves(0)


def test_it_works_offline_after_the_first_visit(table, host):
    play_a_move(table)
    wait_until_kept(table.page, build_of(host))
    go_offline(table, host)
    table.page.goto(table.url)
    table.expect_moves(1)
    table.open("spider", "pysol:5000002")
    table.expect_moves(0)
    table.button("Hint").click()
    expect(table.notice).to_contain_text("It can be won.")
    table.page.locator("#pick").click()
    expect(table.page.locator("button[value=citadel]")).to_contain_text("%")


def test_a_wrong_file_is_never_kept_and_a_lost_copy_is_made_again(table, host):
    [file] = host.folder.glob("*/shares.json")
    page, right, host.lasts = table.page, file.read_bytes(), True
    WRONG["a page"](file)
    play_a_move(table)
    page.evaluate("""async () => {
        const { installing: worker } = await navigator.serviceWorker.register("../offline.js");
        if (worker) await new Promise(done => worker.addEventListener("statechange", done));
    }""")
    assert page.evaluate("caches.keys()") == []
    file.write_bytes(right)
    for _ in range(2):  # Another page of the same host may empty every cache.
        page.evaluate("async () => { for (const key of await caches.keys()) caches.delete(key) }")
        page.reload()
        table.expect_moves(1)
        wait_until_kept(page, build_of(host))
    go_offline(table, host)
    page.locator("#pick").click()
    expect(page.locator("button[value=citadel]")).to_contain_text("%")


def test_a_new_build_replaces_the_kept_one_and_the_saves_and_an_open_tab_go_on(table, host):
    host.lasts = True
    play_a_move(table)
    wait_until_kept(table.page, first := build_of(host))
    host.log.clear()
    deploy(host, "table-new")
    newer = table.another_tab()
    wait_until_kept(newer.page, first, "table-new")
    table.page.context.new_cdp_session(table.page).send("Network.clearBrowserCache")
    assert send(table.page, "no such route", {})["status"] == 503  # So it must load its solver.
    assert send(table.page, "games", None)["status"] == 200

    deploy(host, "table-newest")
    for is_offline in (False, True):
        table.page.goto(table.url)
        table.expect_moves(1)
        assert table.page.evaluate("document.baseURI") == f"{table.url}table-newest/"
        wait_until_kept(table.page, "table-new", "table-newest")
        if not is_offline:
            go_offline(table, host)
    assert [path for path, _ in host.log if "pyodide" in path] == []
