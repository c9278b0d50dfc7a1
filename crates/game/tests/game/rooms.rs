//! Rooms, and jobs that are worked out elsewhere.

use serde_json::{Value, json};
use sprouts_game::host::Memory;

use crate::hosted::{Hosted, seated};
use crate::{named, new_game, open, player, run_jobs, send, solo, view, wins};

#[test]
fn only_the_holder_of_the_seat_in_turn_can_move_and_nobody_learns_who_holds_one() {
    let mut hosted = seated(&["bob"]);
    assert_eq!(hosted.send("eve", json!({"type": "sit", "seat": 1, "name": "Eve"}))["type"], "refused");
    assert_eq!(hosted.join("bob", 0, 1)["message"]["code"], "not_your_turn");
    assert_eq!(hosted.join("eve", 0, 1)["message"]["code"], "watching");
    let pen = json!({"type": "pen", "points": [[1, 2]], "is_new": true});
    assert_eq!([hosted.send("bob", pen.clone()), hosted.send("ann", pen.clone())], [Value::Null, pen]);
    for command in [
        json!({"type": "hint"}),
        json!({"type": "review", "request": "open"}),
        json!({"type": "redo"}),
        json!({"type": "past", "request": {"list": 0}}),
        json!({"type": "open", "text": "2+", "part": 0, "is_last": true, "aspect": 1}),
        new_game(2, false, &[None, None]),
    ] {
        assert_eq!(hosted.play("ann", command)["type"], "refused");
    }
    assert!(hosted.room.job().is_none());
    hosted.join("ann", 0, 1);
    hosted.restart();
    hosted.join("bob", 2, 3);
    assert!(hosted.lines() == 2 && !hosted.told.contains("secret"));
}

#[test]
fn a_move_sent_twice_counts_once_even_when_it_is_the_senders_turn_again() {
    let mut hosted = Hosted::new(6, &[None, Some("perfect")]);
    let commands = [json!({"type": "pick", "from": 0, "to": 1}), json!({"type": "confirm", "at": null})];
    for _ in 0..3 {
        for command in &commands {
            hosted.send("ann", json!({"type": "play", "serial": 0, "command": command}));
        }
        hosted.run_job();
        hosted.restart();
    }
    assert_eq!((hosted.lines(), hosted.view()["verdict"].take()), (2, Value::Null));
}

#[test]
fn a_take_back_needs_everyone() {
    let mut hosted = seated(&["bob", "cy"]);
    hosted.join("ann", 0, 1);
    hosted.join("bob", 2, 3);
    assert_eq!(hosted.play("cy", json!({"type": "undo"}))["type"], "refused");
    hosted.play("ann", json!({"type": "undo"}));
    hosted.consent("eve", true);
    assert_eq!(hosted.consent("bob", false)["room"]["answered"][0]["refuser"], 1);
    hosted.consent("cy", true);
    hosted.consent("bob", true);
    assert_eq!(hosted.lines(), 2);

    hosted.play("ann", json!({"type": "undo"}));
    hosted.consent("bob", true);
    hosted.restart();
    assert_eq!(hosted.lines(), 2);
    hosted.consent("cy", true);
    hosted.restart();
    assert_eq!((hosted.lines(), hosted.steps.len()), (0, 0));

    hosted.join("ann", 0, 2);
    hosted.play("ann", json!({"type": "undo"}));
    assert_eq!(hosted.join("bob", 3, 4)["view"]["room"]["request"], Value::Null);
}

#[test]
fn a_player_resigns_out_of_turn_and_a_rematch_needs_both() {
    let mut hosted = seated(&["bob"]);
    assert_eq!(hosted.play("ann", json!({"type": "rematch", "aspect": 1}))["type"], "refused");
    assert_eq!(hosted.play("bob", json!({"type": "resign"}))["view"]["result"]["headline"], wins(player(1)));
    assert!(hosted.play("bob", json!({"type": "rematch", "aspect": 1}))["view"]["result"].is_object());
    let view = hosted.consent("ann", true);
    assert_eq!(
        (&view["result"], &view["mover"], &view["players"][1]["name"]),
        (&Value::Null, &json!(1), &named("bob"))
    );
    hosted.restart();
}

#[test]
fn a_seat_can_be_handed_on_and_a_late_resignation_counts() {
    let mut hosted = seated(&["bob"]);
    hosted.join("ann", 0, 1);
    assert_eq!(hosted.send("bob", json!({"type": "stand"}))["view"]["room"]["open"], json!([1]));
    hosted.restart();
    hosted.send("cy", json!({"type": "sit", "seat": 1, "name": ""}));
    assert_eq!(hosted.join("bob", 2, 3)["type"], "refused");
    let resigned = hosted.send("cy", json!({"type": "play", "serial": 0, "command": {"type": "resign"}}));
    assert_eq!(resigned["view"]["result"]["winners"], json!([0]));
}

#[test]
fn a_player_can_give_an_open_seat_to_a_computer() {
    let (mut hosted, fill) =
        (Hosted::new(3, &[None, None]), |seat| json!({"type": "fill", "seat": seat, "level": "easy"}));
    hosted.join("ann", 0, 1);
    assert_eq!(
        [hosted.send("eve", fill(1)), hosted.send("ann", fill(0)), hosted.send("ann", fill(9))]
            .map(|event| event["type"] == "refused"),
        [true; 3]
    );
    assert_eq!(hosted.send("ann", fill(1))["view"]["thinking"], true);
    hosted.restart();
}

#[test]
fn a_job_that_is_run_elsewhere_comes_to_the_same() {
    let [mut here, mut elsewhere] = [(); 2].map(|()| solo(5, false, &[Some("perfect"), Some("medium")]));
    let (mut memory, mut last) = (Memory::default(), Value::Null);
    for command in [
        json!({"type": "cancel"}),
        json!({"type": "review", "request": "open"}),
        json!({"type": "step", "step": {"to": 3}}),
    ] {
        send(&mut here, command.clone());
        send(&mut elsewhere, command);
        while let Some(job) = elsewhere.job() {
            let answer = memory.answer(&job.question()).unwrap();
            last = serde_json::from_str(&elsewhere.accept(job.conclude(&answer).unwrap()).unwrap().event)
                .unwrap();
        }
        assert_eq!(run_jobs(&mut here), last);
    }
    let text = json!({"type": "open", "text": "3+ 1(4)2", "part": 0, "is_last": true, "aspect": 1.4});
    send(&mut elsewhere, text);
    let job = elsewhere.job().unwrap();
    let answer = memory.answer(&job.question()).unwrap();
    elsewhere.accept(job.conclude(&answer).unwrap());
    assert_eq!(open(&mut here, "3+ 1(4)2")["view"]["lines"], view(&mut elsewhere)["lines"]);
}

#[test]
fn a_winner_keeps_the_win_when_the_seat_is_taken_over() {
    let mut hosted = seated(&["bob"]);
    hosted.play("ann", json!({"type": "resign"}));
    hosted.send("bob", json!({"type": "stand"}));
    hosted.send("wes", json!({"type": "sit", "seat": 1, "name": "Wes"}));
    hosted.restart();
    let view = hosted.view();
    assert_eq!(
        (&view["result"]["headline"], &view["room"]["successors"][1]),
        (&wins(named("bob")), &named("Wes"))
    );
    for who in ["ann", "wes"] {
        hosted.play(who, json!({"type": "rematch", "aspect": 1}));
    }
    assert_eq!(hosted.view()["players"][1]["name"], named("Wes"));
    for who in ["ann", "bob", "wes"] {
        assert_eq!(hosted.stores[who].records(), ["6+ (Player 1 - bob) II"]);
    }
}

#[test]
fn a_line_outlasts_a_third_players_resignation() {
    let mut hosted = seated(&["bob", "cy"]);
    let before = hosted.play("ann", json!({"type": "pick", "from": 0, "to": 1}))["view"].take();
    let after = hosted.play("cy", json!({"type": "resign"}))["view"].take();
    assert_eq!([&after["stamp"], &after["proposal"]], [&before["stamp"], &before["proposal"]]);
    hosted.send("ann", json!({"type": "play", "serial": 0, "command": {"type": "confirm"}}));
    assert!(hosted.lines() == 1 && hosted.view()["stamp"] != before["stamp"]);
}
