//! Games that begin from a position: opened, played, stored, set up and explored.

use serde_json::{Value, json};
use sprouts_game::host::{Memory, Room, Solo};
use sprouts_game::{Game, Import, Level, Selfplay};
use sprouts_rules::{Lands, Position, Rules};

use crate::hosted::Hosted;
use crate::store::{Page, Shared};
use crate::{join, new_game, open, position, run_jobs, send, solo, view};

const TEXT: &str = "0.1aAa|0.A+22";

fn assert_is(position: &Position, text: &str) {
    let lands = position.lands().unwrap();
    assert!(lands.census() == text.parse::<Lands>().unwrap().census(), "{lands} is not {text}");
}

fn opened(text: &str) -> Solo {
    let mut solo = solo(3, false, &[None, None]);
    assert_eq!(open(&mut solo, text)["type"], "view");
    solo
}

fn game_from(solo: &mut Solo, computers: &[Option<&str>]) -> Value {
    let mut command = new_game(3, false, computers);
    command["setup"]["start"] = view(solo)["setup"]["start"].take();
    command
}

fn edit(edit: Value) -> Value {
    json!({"type": "compose", "edit": edit})
}

#[test]
fn a_string_opens_with_its_value_in_either_play() {
    let mut solo = opened("0*2.AB|0.AB");
    assert_eq!(run_jobs(&mut solo)["findings"]["winners"], json!([1]));
    send(&mut solo, edit(json!({"misere": true})));
    assert_eq!(run_jobs(&mut solo)["findings"]["winners"], json!([0]));
    assert!(position(&mut opened("3L4-")).rules().misere);
}

#[test]
fn a_bare_number_is_a_start_and_a_faulty_string_is_named() {
    assert_eq!(position(&mut opened("12")).rules(), Rules::standard(12).unwrap());
    assert_is(&position(&mut opened("12!")), "12");
    for (text, cause) in
        [("0.abab", "string_not_planar"), ("0*2.A|0.B", "\"place\":5"), ("0*101.1", "setup_too_large")]
    {
        let event = open(&mut opened("3"), text);
        assert!(event["message"].to_string().contains(cause), "{event}");
    }
    assert_eq!(view(&mut opened("!"))["result"]["reason"]["code"], "no_first_move");
}

#[test]
fn a_game_from_a_string_survives_every_format() {
    let mut solo = opened(TEXT);
    let (command, drawn) =
        (game_from(&mut solo, &[Some("random"), Some("perfect")]), view(&mut solo)["given"].take());
    assert_eq!(send(&mut solo, command)["view"]["given"], drawn);
    // As on the static site, where a job is worked out elsewhere.
    while let Some(job) = solo.job() {
        let answer = Memory::default().answer(&job.question()).unwrap();
        solo.accept(job.conclude(&answer).unwrap());
    }
    send(&mut solo, json!({"type": "tidy"}));
    let (game, texts) =
        (solo.game().unwrap().clone(), send(&mut solo, json!({"type": "export", "form": "text"})));
    assert!(game.record().is_over() && game.save().contains("\"version\":4"));
    assert_eq!(Game::open(&game.save()).unwrap(), game);
    for form in ["link", "record"] {
        let back = texts[form].as_str().unwrap().parse::<Import>().unwrap().draw().unwrap().record();
        assert_eq!(
            (back.position().setup(), back.notation()),
            (game.record().position().setup(), game.record().notation())
        );
        assert_is(&back.position().origin(), TEXT);
    }
    assert!(send(&mut solo, json!({"type": "rematch", "aspect": 1}))["view"]["given"] == drawn);
}

#[test]
fn untouched_spots_keep_the_first_formats_however_they_came() {
    let mut solo = opened("0*3");
    send(&mut solo, json!({"type": "review", "request": "close"}));
    join(&mut solo, 0, 1);
    let texts = send(&mut solo, json!({"type": "export", "form": "text"}));
    assert!(
        solo.game().unwrap().save().contains("\"version\":1")
            && !solo.game().unwrap().save().contains("setup")
    );
    assert!(texts["link"].as_str().unwrap().starts_with("#game=1."));
    assert_eq!(texts["record"], "3+ 1(4)2");
}

#[test]
fn stored_set_ups_open() {
    for text in [include_str!("../fixtures/game-v4-setup.json"), include_str!("../fixtures/link-v2.txt")] {
        let record = text.parse::<Import>().unwrap().record();
        assert_is(&record.position().origin(), TEXT);
        assert_eq!(record.moves().len(), 2);
    }
    let rows: Vec<String> = include_str!("../fixtures/room-v2.jsonl").lines().map(String::from).collect();
    let mut room = Room::open(&rows[0], &rows[1..], 1).unwrap();
    let hello = json!({"type": "play", "serial": 0, "command": {"type": "hello", "aspect": 1}});
    let view: Value = serde_json::from_str(&room.handle("eve", &hello.to_string())[1].event).unwrap();
    assert_eq!(
        [&view["view"]["lines"], &view["view"]["given"]].map(|lines| lines.as_array().unwrap().len()),
        [1, 6]
    );
}

#[test]
fn a_damaged_set_up_is_refused() {
    let whole: Value = serde_json::from_str(include_str!("../fixtures/game-v4-setup.json")).unwrap();
    for (place, value) in [
        ("/setup/lives/0", json!(255)),
        ("/setup/lives", json!([1])),
        ("/setup/lines/0/from", json!(0)),
        ("/setup/lines/0/path", json!("")),
        ("/setup/lines", json!([])),
        ("/rules/crossing", json!(true)),
    ] {
        let mut saved = whole.clone();
        *saved.pointer_mut(place).unwrap() = value;
        assert!(
            Game::open(&saved.to_string()).unwrap_err().to_string().starts_with("it is damaged"),
            "{place}"
        );
    }
}

#[test]
fn a_room_plays_from_a_position_through_a_restart() {
    let mut hosted = Hosted::with(&game_from(&mut opened(TEXT), &[None, Some("easy")])["setup"]);
    let given = hosted.view()["given"].as_array().unwrap().len();
    while hosted.view()["result"].is_null() {
        let spots = hosted.view()["spots"].take();
        let from = spots.as_array().unwrap().iter().position(|spot| spot["reach"][0].is_number()).unwrap();
        hosted.join("ann", from, spots[from]["reach"][0].as_u64().unwrap() as usize);
        hosted.run_job();
        hosted.restart();
    }
    let again = hosted.play("ann", json!({"type": "rematch", "aspect": 1}))["view"].take();
    assert_eq!((again["given"].as_array().unwrap().len(), &again["lines"]), (given, &json!([])));
}

#[test]
fn perfect_wins_every_won_position() {
    for (text, winner) in [("0.0.1C|0.0.AB|ABD|CD", 1), ("0*2.AB|0.AB", 2), ("1", 1), ("22+22", 2)] {
        let mut levels = [Level::Random; 2];
        levels[winner - 1] = Level::Perfect;
        let games = Selfplay::new(Rules::standard(1).unwrap(), &levels, 1).unwrap();
        let mut games = games.from_position(&text.parse().unwrap()).unwrap().undrawn();
        (0..5).for_each(|_| assert_eq!(games.play().unwrap().winners(), [winner], "{text}"));
    }
}

#[test]
fn a_position_that_is_being_set_up_is_stored_and_leaves_the_game_alone() {
    let store = Shared::default();
    let mut page = Page::new(&store);
    page.send(json!({"type": "pick", "from": 0, "to": 1}));
    page.send(json!({"type": "confirm", "at": null}));
    let played = store.games().into_iter().map(|(id, stored)| (id, stored.text)).next().unwrap();
    let string = |page: &Page| page.view["review"]["position"].as_str().unwrap().to_string();

    page.send(edit(json!("begin")));
    assert_eq!(string(&page), "0.1a1a");
    page.send(json!({"type": "pick", "from": 2, "to": 3}));
    assert_eq!((string(&page), page.view["spots"].as_array().unwrap().len()), ("111!".into(), 4));
    page.send(edit(json!({"fewer_lives": {"at": page.view["spots"][0]["at"], "reach": 1}})));
    page.send(edit(json!("clear")));
    page.send(json!({"type": "undo"}));
    assert_eq!(string(&page), "112!");

    page.reload();
    assert_eq!((string(&page), &page.view["review"]["is_composing"]), ("112!".into(), &json!(true)));
    assert_eq!((store.games().len(), &store.games()[&played.0].text), (2, &played.1));
}

#[test]
fn the_explorer_draws_each_different_child_with_its_value() {
    let (mut solo, lands) = (opened(TEXT), TEXT.parse::<Lands>().unwrap());
    send(&mut solo, json!({"type": "review", "request": {"explore": true}}));
    let options = run_jobs(&mut solo)["findings"]["options"].take();
    let census =
        |option: &Value| option["child"]["text"].as_str().unwrap().parse::<Lands>().unwrap().census();
    let shown: Vec<_> = options.as_array().unwrap().iter().map(census).collect();
    let children: std::collections::HashSet<_> =
        lands.children(1000).unwrap().map(|child| child.census()).collect();
    assert!(shown.len() == children.len() && shown.iter().all(|child| children.contains(child)));
    for option in options.as_array().unwrap() {
        assert_eq!(option["wins"], option["child"]["nimber"].as_u64().unwrap() == 0);
        assert!(option["child"]["figure"]["spots"][0].is_array());
    }
    let moved = send(&mut solo, json!({"type": "review", "request": {"play": options[1]["made"]}}));
    assert_eq!(moved["view"]["review"]["position"], options[1]["child"]["text"]);
    assert!(run_jobs(&mut solo)["findings"]["options"][0]["child"].is_object());
}
