"""A referee, a scorekeeper and a spectator at one match, through what goes wrong in a hall."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import eventually
from tests.support.browsing import BROWSER, PHONE, TV

OFFLINE = re.compile("offline")


def gather(visit, running):
    return (
        visit(running, "referee", size=PHONE),
        visit(running, "scorekeeper"),
        visit(running, size=PHONE, locale="zh-TW"),
    )


def test_gomoku_through_a_double_tap_a_reload_and_a_restart(open_table, visit, verified_card):
    running = open_table().serve()
    referee, keeper, spectator = gather(visit, running)
    referee.page.get_by_role("link", name="New match").click()
    referee.open_every_game()
    referee.page.get_by_role("button", name="Renju Black has").click()
    referee.page.wait_for_url("**/referee")
    referee.page.dblclick("[data-cell=d8]")
    referee.settle()
    keeper.page.fill("[name='names.black']", "林小安")
    referee.tap_cell("d9")
    keeper.has_on_board("white d9")
    keeper.tap("Save names")  # what she was typing outlived the moves
    spectator.sees("score", "林小安")
    referee.page.reload()
    referee.tap_cell("e8")
    referee.part("buttons").get_by_role("button", name="Undo").dblclick()
    referee.settle()
    assert running.summary["moves"] == ["d8", "d9"]

    port = running.port
    running = open_table()
    expect(spectator.page.locator("body")).to_have_class(OFFLINE)
    running.serve(port)
    expect(spectator.page.locator("body")).not_to_have_class(OFFLINE)
    for point in ("e8", "e9", "f8", "f9", "g8", "g9", "h8"):
        referee.tap_cell(point)
    spectator.sees("call", "林小安")
    expect(spectator.page.locator(".arrow.line")).to_have_count(1)
    assert verified_card(keeper)["names"]["black"] == "林小安"


@pytest.mark.long
def test_basketball_by_touch_with_a_lost_connection_and_a_mend(open_table, visit, verified_card):
    running = open_table().serve()
    referee, keeper, spectator = gather(visit, running)
    referee.page.goto("/new/basketball?preset=beginner")
    referee.page.fill("[name='options.target']", "3")
    referee.page.fill("[name='names.red']", "甲班")
    referee.page.select_option("[name=draws]", "dice")
    referee.page.get_by_role("button", name="Start").click()
    scoreboard = visit(running, path="/scoreboard", size=TV)

    def throw(dice):
        referee.page.fill("[name=numbers]", dice)
        referee.tap("Draw")

    throw("1")
    referee.tap("Set up by touch")
    for cell in ("i6", "i5", "n6", "j1", "k1", "l1", "r1", "r2", "r3", "r10", "r11"):
        referee.tap_cell(cell)
    referee.tap("Done", "buttons")
    referee.tap_cell("n6")
    referee.tap_cell("p6")
    referee.part("buttons").get_by_role("button", name="Done").dblclick()
    referee.sees("prompt", "Blue defends")
    assert running.table.snapshot.state.team_steps_ended == 1

    referee.page.wait_for_timeout(500)  # no longer part of that double tap
    referee.context.set_offline(True)
    referee.tap("Done", "buttons")
    expect(referee.page.locator("#toast")).to_contain_text("No connection")
    referee.context.set_offline(False)
    referee.page.reload()
    referee.tap("Done", "buttons")
    referee.tap("Ball", "tools")
    referee.tap_cell("q6")
    scoreboard.sees("odds", "100%")
    referee.tap("Shoot", "buttons")
    throw("2 5 6")
    scoreboard.sees("call", "甲班 (R2) scores 2")
    expect(scoreboard.page.get_by_role("img", name="Two points")).to_be_visible()
    expect(spectator.page.locator("[data-side=red] .points")).to_have_text("2")

    keeper.page.get_by_text("Mend 甲班 (R2)").click()
    keeper.page.select_option(".mend [name=piece]", "R5")
    keeper.page.select_option(".mend [name=points]", "3")
    keeper.tap("Record")
    expect(keeper.page.locator("[data-row=R5] td").first).to_have_text("3")
    referee.sees("prompt", "甲班 has won")
    assert verified_card(keeper)["result"]["score"] == {"red": 3, "blue": 0}


def test_a_game_by_keyboard_alone_and_a_question_before_anything_destructive(open_table, visit):
    running = open_table().serve()
    referee = visit(running, "referee")
    for key in ("b", "Enter", "ArrowUp", "Enter", "u"):
        referee.page.keyboard.press(key)
        referee.settle()
    assert running.summary["moves"] == ["h8"]
    referee.open_more()
    referee.page.get_by_role("button", name="White resigns").click()
    referee.page.keyboard.press("Enter")  # Cancel has the focus
    referee.settle()
    assert running.summary["winner"] is None


def test_nothing_can_be_tapped_before_the_scripts_that_carry_taps_have_come(open_table, visit):
    running = open_table().serve()
    referee, held = visit(running, "referee"), []
    referee.page.route("**/orders.js", lambda route: held.append(route))
    referee.page.goto("/new", wait_until="commit")
    expect(referee.page.get_by_role("heading", level=1)).to_be_visible()
    practice = referee.page.locator(".preset button", has_text="Practice").first
    expect(practice).to_be_attached()
    expect(practice).to_be_hidden()
    eventually(lambda: referee.page.title() and held)[0].continue_()
    referee.page.unroute("**/orders.js")
    practice.click()
    referee.page.wait_for_url("**/referee")
    assert "score" in running.summary


@pytest.mark.long
def test_slow_work_is_waited_for_as_long_as_the_table_answers(open_table, visit):
    page, held = visit(open_table().serve(), "referee").page, []
    page.clock.install()
    page.route("**/api/do/new", lambda route: held.append(route))
    page.goto("/new")
    page.locator(".preset button", has_text="Practice").first.click()
    eventually(lambda: page.title() and held)
    for _ in range(3):
        with page.expect_response("**/api/health"):
            page.clock.run_for(8100)
        page.wait_for_timeout(100)
    expect(page.locator("#toast")).to_be_hidden()
    page.route("**/api/health", lambda route: route.abort())
    page.clock.run_for(8100)
    expect(page.locator("#toast")).to_contain_text("No connection")


def test_dragged_corners_are_remembered(open_table, visit):
    running = open_table("demo").serve()
    referee = visit(running, "referee", "/camera")
    expect(referee.page.locator("[data-advice] li")).not_to_have_count(0)
    expect(referee.page.get_by_text("The camera is watching")).to_be_visible()
    expect(referee.page.locator(".handle").first).not_to_have_attribute(
        "style", re.compile("left: 20%")
    )
    box = referee.page.locator(".handle").first.bounding_box()
    referee.page.mouse.move(box["x"] + 22, box["y"] + 22)
    referee.page.mouse.down()
    referee.page.mouse.move(box["x"] + 25, box["y"] + 24)
    with referee.page.expect_response("**/api/camera/corners"):
        referee.page.mouse.up()
    stored = running.table.run(lambda: running.journal.setting("cameras"))
    assert len(stored["cameras"]["demo"]["boards"]["gomoku"]["corners"]) == 4


@pytest.mark.skipif(BROWSER == "firefox", reason="BiDi does not give a held request's body")
def test_a_drag_that_begins_before_the_last_is_answered_is_sent_too(open_table, visit):
    page = visit(open_table("demo").serve(), "referee", "/camera").page
    expect(page.locator(".handle").first).not_to_have_attribute("style", re.compile("left: 20%"))
    held = []
    page.route("**/api/camera/corners", lambda route: held.append(route))
    page.locator(".handle").first.press("ArrowRight")
    first = eventually(lambda: page.title() and held)[0]
    page.locator(".handle").last.focus()
    page.keyboard.down("ArrowRight")
    with page.expect_response("**/api/camera/corners"):
        first.continue_()
    page.keyboard.up("ArrowRight")
    second = eventually(lambda: page.title() and held[1:])[0]
    before, after = (route.request.post_data_json["corners"] for route in (first, second))
    second.continue_()
    assert after[:3] == before[:3] and after[3][0] > before[3][0]
