//! Brussels Sprouts in a session, in a room and in each stored form.

use serde_json::{Value, json};
use sprouts_game::host::{Room, Settings, Solo};
use sprouts_game::{Game, Import, Look};

use crate::hosted::Hosted;
use crate::{join, new_game, open, position, run_jobs, send, view};

fn brussels(crosses: usize, computers: &[Option<&str>]) -> Value {
    let mut command = new_game(crosses, false, computers);
    command["setup"]["brussels"] = json!(true);
    command
}

fn session(crosses: usize, computers: &[Option<&str>]) -> Solo {
    let mut solo = Solo::new(None, Settings::default(), 1);
    send(&mut solo, brussels(crosses, computers));
    solo
}

fn any_pair(view: &Value) -> Option<(usize, usize)> {
    let mut spots = view["spots"].as_array().unwrap().iter().enumerate().rev();
    spots.find_map(|(from, spot)| Some((from, spot["reach"][0].as_u64()? as usize)))
}

fn played_out(crosses: usize, opponent: Option<&str>) -> Solo {
    let mut solo = session(crosses, &[None, opponent]);
    while let Some((from, to)) = any_pair(&view(&mut solo)) {
        assert_eq!(join(&mut solo, from, to)["type"], "view");
        run_jobs(&mut solo);
    }
    solo
}

#[test]
fn every_level_plays_it_out_and_no_win_counts_in_the_garden() {
    for level in ["beginner", "random", "easy", "medium", "hard", "perfect"] {
        let mut solo = played_out(3, Some(level));
        let end = view(&mut solo);
        assert_eq!((end["lines"].as_array().unwrap().len(), &end["result"]["winners"]), (13, &json!([0])));
        assert_eq!((&end["can_look_back"], solo.progress()), (&json!(false), &Default::default()));
    }
}

#[test]
fn taps_offer_each_different_pair_of_arms() {
    let mut solo = session(2, &[None, None]);
    let ways = |solo: &mut Solo, from, to| {
        send(solo, json!({"type": "pick", "from": from, "to": to}))["view"]["proposal"]["way"][1].take()
    };
    assert_eq!([ways(&mut solo, 0, 0), ways(&mut solo, 1, 0)], [2, 1]);
    send(&mut solo, json!({"type": "confirm", "at": null}));
    assert_eq!([(0, 1), (0, 2), (0, 0), (2, 2)].map(|(from, to)| ways(&mut solo, from, to)), [9, 6, 3, 1]);
}

#[test]
fn hints_and_the_analysis_tell_the_truth() {
    let mut solo = session(2, &[None, None]);
    for (left, verdict) in [(8, "hint_loses"), (7, "hint_wins")] {
        send(&mut solo, json!({"type": "hint"}));
        let view = run_jobs(&mut solo)["view"].take();
        assert_eq!(
            (&view["hint"]["verdict"]["code"], &view["moves_left"]),
            (&json!(verdict), &json!([left, left]))
        );
        send(&mut solo, json!({"type": "take_hint"}));
    }
    send(&mut solo, json!({"type": "review", "request": "open"}));
    let found = run_jobs(&mut solo)["findings"].take();
    assert!(found["winners"].as_array().unwrap().iter().all(|winner| winner == 1));
    assert_eq!(
        (&found["reason"]["count"], &found["mistakes"], &found["lands"]),
        (&json!(8), &json!([]), &json!([]))
    );
    assert!(found["tally"][0] == 0 && found["tally"][1] == 0 && found["tally"][2] != 0);
    send(&mut solo, json!({"type": "review", "request": {"play": found["options"][0]["made"]}}));
    assert_eq!(view(&mut solo)["lines"].as_array().unwrap().len(), 3);
}

#[test]
fn setting_up_a_position_begins_from_dots() {
    let mut solo = played_out(1, None);
    let view = send(&mut solo, json!({"type": "compose", "edit": "begin"}))["view"].take();
    assert_eq!((&view["setup"]["brussels"], &view["spots"][0]["arms"]), (&json!(false), &json!([])));
    assert_eq!(view["review"]["position"], "w");
}

#[test]
fn crosses_placed_by_hand_have_their_arms_round_them() {
    let (mut solo, mut command) = (session(1, &[None, None]), brussels(2, &[None, None]));
    command["setup"]["by_hand"] = json!(true);
    send(&mut solo, command);
    let cross =
        send(&mut solo, json!({"type": "add_spot", "at": [200_000, 300_000]}))["view"]["spots"][0].take();
    assert_eq!(
        cross["arms"],
        json!([[254_600, 300_000], [200_000, 354_600], [145_400, 300_000], [200_000, 245_400]])
    );
}

#[test]
fn a_senseless_mix_is_refused() {
    let mut solo = session(1, &[None, None]);
    for (field, value, code) in
        [("crossing", json!(true), "brussels_crossing"), ("start", json!("1a2A"), "setup_of_crosses")]
    {
        let mut command = brussels(2, &[None, None]);
        command["setup"][field] = value;
        assert_eq!(send(&mut solo, command)["message"]["cause"]["code"], code);
    }
}

#[test]
fn it_comes_back_from_each_form() {
    let mut solo = played_out(3, Some("random"));
    let (saved, text) =
        (solo.game().unwrap().save(), send(&mut solo, json!({"type": "export", "form": "text"})));
    assert_eq!(Game::open(&saved).as_ref(), Ok(solo.game().unwrap()));
    assert!(saved.contains(r#""version":5"#) && text["link"].as_str().unwrap().starts_with("#game=3."));
    let record = solo.game().unwrap().record();
    for form in [&saved, text["link"].as_str().unwrap(), text["record"].as_str().unwrap()] {
        assert_eq!(open(&mut solo, form)["view"]["setup"]["brussels"], true);
        assert_eq!(solo.game().unwrap().record().notation(), record.notation());
        assert_eq!(position(&mut solo).moves_played(), 13);
    }
}

#[test]
fn print_has_a_stroke_for_each_line_and_free_arm() {
    let game = "2+ {v3 brussels} 1(3)2".parse::<Import>().unwrap().draw().unwrap();
    assert_eq!(game.svg(None, Look::default()).unwrap().matches("<path").count(), 1 + 8);
    assert_eq!(game.tikz(None, Look::default()).unwrap().matches("\\draw").count(), 1 + 8);
    assert!(game.handout(Look::default())[0].contains("Brussels Sprouts, 2 crosses ·"));
}

#[test]
fn a_room_plays_it_through_restarts() {
    let mut hosted = Hosted::with(&brussels(2, &[None, Some("easy")])["setup"]);
    while let Some((from, to)) = any_pair(&hosted.view()) {
        hosted.join("ann", from, to);
        hosted.run_job();
        hosted.restart();
    }
    assert_eq!(hosted.view()["result"]["winners"], json!([1]));
    let again = hosted.play("ann", json!({"type": "rematch", "aspect": 1}))["view"].take();
    assert_eq!((&again["setup"]["brussels"], &again["lives"]), (&json!(true), &json!(8)));
}

#[test]
fn what_was_stored_opens() {
    for text in [include_str!("../fixtures/game-v5.json"), include_str!("../fixtures/link-v3.txt")] {
        let record = text.parse::<Import>().unwrap().record();
        assert!(record.position().rules().brussels && record.is_over() && record.moves().len() == 8);
    }
    let rows: Vec<String> = include_str!("../fixtures/room-v3.jsonl").lines().map(String::from).collect();
    let room = Room::open(&rows[0], &rows[1..], 1).unwrap();
    let stored = room.changes(None).unwrap();
    assert!(stored.head.contains(r#""version":3"#) && stored.head.contains("brussels"));
    assert_eq!(stored.steps, rows[1..]);
}
