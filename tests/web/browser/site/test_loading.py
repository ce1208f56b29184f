import shutil

from playwright.sync_api import expect

from web.browser.site.hosting import go_down, send


def play_a_move(table):
    table.open("beleaguered-castle", 7)
    table.expect_moves(0)
    table.click("2H")
    table.expect_moves(1)


def wait_until_kept(page, build):
    page.evaluate(
        """async build => {
            for (let tries = 0; tries < 1000; tries++) {
                const names = (await caches.keys()).map(name => name.split(" ").at(-1));
                if (names.join() === build && navigator.serviceWorker.controller) return;
                await new Promise(resolve => setTimeout(resolve, 50));
            }
            throw new Error(`${build} was not kept alone`);
        }""",
        build,
    )


def build_of(host):
    [folder] = host.folder.glob("table-*")
    return folder.name


def test_the_page_shows_progress_before_the_solver_has_come(table):
    held = []
    table.page.context.route("**/pyodide.asm.wasm", lambda request: held.append(request))
    table.open("citadel", 7)
    expect(table.button("New deal")).to_be_visible()
    bar = table.page.get_by_role("progressbar", name="Loading the solver…")
    table.page.wait_for_function("bar => bar.value > 0.2", arg=bar.element_handle())
    assert bar.evaluate("bar => bar.value") < 0.5
    held[0].continue_()
    table.expect_moves(0)
    expect(table.page.get_by_role("progressbar")).to_have_count(0)


def test_a_solver_that_did_not_come_can_be_tried_again(table, host):
    [file] = host.folder.glob("*/pyodide.asm.wasm")
    hidden = file.rename(file.with_name("hidden"))
    table.open("citadel", 7)
    expect(table.offer).to_contain_text("The solver could not be loaded")
    hidden.rename(file)
    table.button("Try again").click()
    expect(table.header).to_contain_text("Citadel 0 moves · Deal 7")


def test_a_solver_that_fails_is_replaced(table):
    play_a_move(table)
    assert send(table.page, "no such route", {})["status"] == 503
    table.page.keyboard.press("u")
    table.expect_moves(0)


def test_it_works_offline_after_the_first_visit(table, host):
    play_a_move(table)
    wait_until_kept(table.page, build_of(host))
    go_down(host)
    screen = table.page.context.new_cdp_session(table.page)
    screen.send("Network.clearBrowserCache")
    table.page.context.set_offline(True)
    table.page.goto(table.url)
    table.expect_moves(1)
    table.open("spider", "pysol:5000002")
    table.expect_moves(0)
    table.button("Hint").click()
    expect(table.notice).to_contain_text("It can be won.")
    table.page.locator("#pick").click()
    expect(table.page.locator("button[value=citadel]")).to_contain_text("%")


def test_a_new_build_replaces_the_kept_one_and_the_saves_stay(table, host):
    play_a_move(table)
    wait_until_kept(table.page, old := build_of(host))
    shutil.move(host.folder / old, host.folder / "table-new")
    for name in ("index.html", "offline.js", "table-new/js/site/solver.js"):
        file = host.folder / name
        file.write_text(file.read_text().replace(old, "table-new"))
    with (host.folder / "table-new/js/main.js").open("a") as main:
        main.write("document.body.dataset.build = 'new';")
    host.log.clear()
    for is_offline in (False, True):
        table.page.goto(table.url)
        table.expect_moves(1)
        expect(table.page.locator("body")).to_have_attribute("data-build", "new")
        wait_until_kept(table.page, "table-new")
        if not is_offline:
            go_down(host)
    assert [path for path, _ in host.log if "pyodide" in path] == []
