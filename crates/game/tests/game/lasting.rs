//! What lets a room go on for weeks: its series, its clock, moving and freeing seats, and answers that wait.

use serde_json::{Value, json};
use sprouts_game::Game;
use sprouts_game::host::{Entry, Room};
use sprouts_rules::Dice;

use crate::hosted::{Hosted, seated};
use crate::{named, new_game, player, wins};

fn timed(players: usize, seconds: u64, is_per_move: bool) -> Hosted {
    let setup = &new_game(6, false, &vec![None; players])["setup"];
    Hosted::timed(setup, json!({"seconds": seconds, "is_per_move": is_per_move}))
}

fn sit(hosted: &mut Hosted, who: &str, seat: usize) {
    hosted.send(who, json!({"type": "sit", "seat": seat, "name": who}));
}

fn rematch(hosted: &mut Hosted, players: [&str; 2]) {
    for who in players {
        hosted.play(who, json!({"type": "rematch", "aspect": 1}));
    }
}

#[test]
fn a_rematch_keeps_the_earlier_games_and_the_score_even_for_one_who_could_not_store_them() {
    let mut hosted = seated(&["bob"]);
    hosted.stores["bob"].0.borrow_mut().is_full = true;
    hosted.join("ann", 0, 1);
    for loser in ["ann", "bob", "ann"] {
        hosted.play(loser, json!({"type": "resign"}));
        rematch(&mut hosted, ["ann", "bob"]);
        hosted.restart();
    }
    let room = hosted.view()["room"].take();
    assert_eq!((&room["score"], room["earlier"].as_array().unwrap().len()), (&json!([1, 2]), 3));
    assert_eq!(
        room["earlier"][0][1],
        json!({"code": "finished_by_resignation", "result": wins(named("bob")), "count": 1})
    );

    let keep = json!({"type": "keep", "game": room["earlier"][0][0]});
    assert_eq!(hosted.send("bob", keep.clone())["message"]["code"], "cannot_keep");
    hosted.stores["bob"].0.borrow_mut().is_full = false;
    assert_eq!(hosted.send("bob", keep)["id"], room["earlier"][0][0]);
    assert_eq!(hosted.stores["bob"].records(), ["6+ (Player 1 - bob) 1(7)2 II"]);

    // Whoever takes a seat over does not take its wins.
    hosted.send("bob", json!({"type": "stand"}));
    sit(&mut hosted, "wes", 1);
    assert_eq!(hosted.view()["room"]["score"], json!([1, 0]));
}

#[test]
fn a_private_link_moves_a_seat_once() {
    let mut hosted = seated(&["bob"]);
    let claim = |key| json!({"type": "claim", "key": key});
    assert_eq!(
        hosted.send("eve", json!({"type": "seat_link", "address": "eve-key"}))["message"]["code"],
        "watching"
    );
    for address in ["old-key", "new-key"] {
        hosted.send("ann", json!({"type": "seat_link", "address": address}));
    }
    hosted.restart();
    assert!(!hosted.head.contains("new-key"));
    assert_eq!(hosted.send("eve", claim("old-key"))["message"]["code"], "seat_link_spent");
    assert_eq!(hosted.send("bob", claim("new-key"))["message"]["code"], "already_seated");
    for who in ["ann", "phone"] {
        assert_eq!(hosted.send(who, claim("new-key"))["type"], "view");
    }
    assert_eq!(hosted.send("eve", claim("new-key"))["message"]["code"], "seat_link_spent");
    assert_eq!(hosted.join("ann", 0, 1)["message"]["code"], "watching");
    assert_eq!(hosted.join("phone", 0, 1)["view"]["players"][0]["name"], player(1));
}

#[test]
fn all_the_others_together_free_a_seat_but_not_under_its_player() {
    let (mut hosted, free) = (seated(&["bob", "cy"]), json!({"type": "free", "seat": 0}));
    hosted.wait(0, &["ann", "bob"]);
    assert_eq!(hosted.send("bob", free.clone())["message"]["code"], "player_is_here");
    hosted.wait(0, &["bob"]);
    assert_eq!(hosted.send("eve", free.clone())["message"]["code"], "watching");
    assert_eq!(hosted.send("bob", free.clone())["view"]["room"]["request"]["waiting"], json!([2]));
    hosted.wait(0, &["ann"]);
    let room = hosted.consent("cy", true)["room"].take();
    assert_eq!((&room["open"], &room["answered"][0]["by"]), (&json!([]), &json!(1)));

    hosted.wait(0, &[]);
    hosted.send("bob", free);
    hosted.restart();
    assert_eq!(hosted.consent("cy", true)["room"]["open"], json!([0]));
}

#[test]
fn one_whose_seat_is_freed_is_told_and_loses_no_time() {
    let mut hosted = timed(2, 60, false);
    sit(&mut hosted, "bob", 1);
    hosted.join("ann", 0, 1);
    hosted.send("bob", json!({"type": "free", "seat": 0}));
    hosted.join("bob", 2, 3);
    hosted.wait(999_000, &[]);
    hosted.restart();
    assert!(hosted.listed("ann")["waits"] == "seat" && hosted.room.holders().contains(&"ann-secret"));
    sit(&mut hosted, "ann", 0);
    hosted.wait(1_000, &[]);
    assert_eq!(
        (&hosted.listed("ann")["waits"], &hosted.view()["room"]["clock"]["left"][0]),
        (&json!("move"), &json!(59_000))
    );
}

#[test]
fn a_request_that_is_not_granted_is_told_until_the_asker_has_seen_it() {
    type Ending = fn(&mut Hosted);
    let endings: [(Ending, Value); 4] = [
        (|hosted| drop(hosted.join("bob", 2, 3)), json!([null, 1])),
        (|hosted| drop((hosted.consent("bob", false), hosted.join("bob", 2, 3))), json!([1, null])),
        (|hosted| drop(hosted.send("cy", json!({"type": "stand"}))), json!([null, null])),
        (|hosted| drop(hosted.play("cy", json!({"type": "resign"}))), json!([null, null])),
    ];
    for (end, told) in endings {
        let mut hosted = seated(&["bob", "cy"]);
        hosted.join("ann", 0, 1);
        hosted.play("ann", json!({"type": "undo"}));
        end(&mut hosted);
        // Another's request does not take its place.
        hosted.play("bob", json!({"type": "undo"}));
        hosted.restart();
        let answered = hosted.view()["room"]["answered"][0].take();
        assert_eq!(
            (&answered["by"], json!([answered["refuser"], answered["passed_over_by"]])),
            (&json!(0), told)
        );
        hosted.consent("bob", false);
        assert_eq!(hosted.consent("ann", false)["room"]["answered"], json!([]));
    }
}

#[test]
fn a_clock_for_the_game_follows_a_count_of_our_own_through_restarts() {
    for seed in 0..20 {
        let (mut hosted, mut dice, mut left) = (timed(2, 60, false), Dice::new(seed), [60_000; 2]);
        hosted.join("ann", 0, 1);
        hosted.wait(999_000, &[]);
        sit(&mut hosted, "bob", 1);
        for mover in [1, 0].into_iter().cycle() {
            let thought = dice.below(50_000) as u64;
            hosted.wait(thought, &[]);
            hosted.restart();
            left[mover] -= thought.min(left[mover]);
            let view = hosted.view();
            assert_eq!(view["room"]["clock"]["left"], json!(left));
            if left[mover] == 0 {
                assert_eq!(
                    (&view["result"]["winners"], &view["result"]["reason"]["code"]),
                    (&json!([1 - mover]), &json!("out_of_time"))
                );
                break;
            }
            let spots = view["spots"].as_array().unwrap();
            let from = spots.iter().position(|spot| spot["reach"][0].is_number()).unwrap();
            hosted.join(["ann", "bob"][mover], from, spots[from]["reach"][0].as_u64().unwrap() as usize);
        }
        rematch(&mut hosted, ["ann", "bob"]);
        let room = hosted.view()["room"].take();
        assert_eq!(
            (&room["clock"]["left"], &room["earlier"][0][1]["code"]),
            (&json!([60_000, 60_000]), &json!("finished_on_time"))
        );
        let kept = hosted.stores["ann"].games().pop_first().unwrap().1.text;
        assert!(kept.contains("\"version\":6") && Game::open(&kept).unwrap().save() == kept);
    }
}

#[test]
fn a_clock_for_each_move_starts_afresh_and_leaving_does_not_stop_it() {
    const DAY: u64 = 86_400_000;
    let mut hosted = timed(3, DAY / 1000, true);
    sit(&mut hosted, "bob", 1);
    sit(&mut hosted, "cy", 2);
    assert_eq!(hosted.room.wakes_at(), None);
    for (who, from) in [("ann", 0), ("bob", 2), ("cy", 4), ("ann", 0)] {
        hosted.wait(DAY - 1, &[]);
        hosted.join(who, from, from + 1);
    }
    hosted.wait(5, &[]);
    hosted.play("bob", json!({"type": "tidy"}));
    hosted.send("bob", json!({"type": "stand"}));
    assert_eq!(hosted.room.wakes_at(), Some(5 * DAY - 4));
    hosted.wait(DAY - 5, &[]);
    let view = hosted.view();
    assert_eq!((&view["players"][1]["is_out_of_time"], &view["thinking"]), (&json!(true), &json!(true)));
    hosted.run_job();
    let result = hosted.play("cy", json!({"type": "resign"}))["view"]["result"].take();
    assert_eq!(result["reason"]["out_of_time"]["names"], json!([named("bob")]));
    assert_eq!(result["reason"]["resigned"]["names"], json!([named("cy")]));
}

#[test]
fn a_clock_of_no_time_or_of_years_is_refused() {
    for seconds in [0, 31 * 86_400] {
        let entry = json!({"type": "create", "setup": new_game(3, false, &[None, None])["setup"], "aspect": 1, "address": "",
            "pace": {"seconds": seconds, "is_per_move": true}});
        assert!(Entry::read(&entry.to_string(), "ann", 1).err().unwrap().event.contains("bad_clock"));
    }
}

#[test]
fn a_list_says_what_a_room_waits_for() {
    let mut hosted = seated(&["bob"]);
    let waits = |hosted: &Hosted| json!(["ann", "bob"].map(|who| hosted.listed(who)["waits"].take()));
    assert_eq!((waits(&hosted), hosted.listed("eve")), (json!(["move", null]), Value::Null));
    hosted.join("ann", 0, 1);
    hosted.send("bob", json!({"type": "name", "name": " The\nfinal "}));
    assert_eq!(
        (waits(&hosted), &hosted.listed("ann")["game"]["name"]),
        (json!([null, "move"]), &json!("The final"))
    );
    hosted.play("ann", json!({"type": "undo"}));
    assert_eq!(waits(&hosted), json!([null, "answer"]));
    hosted.play("bob", json!({"type": "resign"}));
    hosted.send("bob", json!({"type": "keep"}));
    assert_eq!(waits(&hosted), json!(["look", null]));
}

#[test]
fn version_4_of_a_room_and_version_6_of_a_game_open_whole() {
    let rows: Vec<String> = include_str!("../fixtures/room-v4.jsonl").lines().map(String::from).collect();
    let mut room = Room::open(&rows[0], &rows[1..], 1).unwrap();
    assert_eq!(room.changes(None).unwrap().head.trim(), rows[0]);
    let hello = json!({"type": "play", "serial": 0, "command": {"type": "hello", "aspect": 1}});
    let event: Value = serde_json::from_str(&room.handle("eve", &hello.to_string())[1].event).unwrap();
    let room = &event["view"]["room"];
    assert_eq!(
        (&room["score"], &room["clock"]["running"], &room["answered"][0]["passed_over_by"]),
        (&json!([1, 0]), &json!(1), &json!(0))
    );

    let text = include_str!("../fixtures/game-v6-clock.json");
    let game = Game::open(text).unwrap();
    assert!(game.save() == text && game.handout(Default::default())[0].contains("wins on time"));
}
