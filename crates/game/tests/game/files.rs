//! Games in and out: records, links, saved games, pictures and the list of past games.

use serde_json::{Value, json};
use sprouts_game::host::{Solo, StoreRequest, StoredGame};
use sprouts_game::{Import, Look};
use sprouts_rules::{Dice, Record, Rules, Variations};

use crate::{join, named, new_game, open, player, run_jobs, send, solo, view, wins};

fn link(solo: &mut Solo) -> String {
    send(solo, json!({"type": "export", "form": "text"}))["link"].as_str().unwrap().into()
}

#[test]
fn a_link_holds_the_very_moves_in_every_variation() {
    let (mut dice, mut solo) = (Dice::new(1), solo(3, false, &[None, None]));
    for _ in 0..150 {
        let mut variations = Variations::standard(1 + dice.below(6));
        (variations.start_lines, variations.new_lines) = [(3, 3), (4, 3), (4, 4)][dice.below(3)];
        (variations.misere, variations.crossing, variations.players) =
            (dice.coin(), dice.below(4) == 0, 2 + dice.below(5));
        variations.move_limit = dice.coin().then(|| 1 + dice.below(1000));
        let mut record = Record::new(Rules::new(variations).unwrap());
        for _ in 0..dice.below(10) {
            let _ = record.position().sample_move(&mut dice).map(|next| record.play(&next));
            let _ = record.resign(dice.below(40));
        }
        open(&mut solo, &record.to_string());
        let (drawn, text) = (solo.game().unwrap().record(), link(&mut solo));
        let back =
            format!("See https://example.org/sprouts/{text}, it is good").parse::<Import>().unwrap().record();
        assert_eq!((back.moves(), back.to_string()), (drawn.moves(), record.to_string()));
        assert!((7..text.len()).all(|cut| text[..cut].parse::<Import>().is_err()), "{text}");
    }
}

#[test]
fn a_version_1_link_opens() {
    let import: Import = include_str!("../fixtures/link-v1.txt").parse().unwrap();
    assert_eq!(import.record().to_string(), "6- 1(7)1[2-3] 4(8)5 1(9@2)7 II");
}

#[test]
fn what_cannot_be_opened_is_explained_and_harms_nothing() {
    let mut solo = solo(3, false, &[None, None]);
    let before = join(&mut solo, 0, 1)["view"].take();
    let saved = solo.game().unwrap().save();
    for (text, cause) in [
        (&saved[..saved.len() / 2], "file_cut_short"),
        (&saved.replace("\"version\":1", "\"version\":7"), r#""code":"newer","version":7"#),
        (&saved.replace("\"done\":1", "\"done\":1,\"main\":9"), "past_last_step"),
        (&saved.replace("{\"action\"", "{\"after\":1,\"action\""), r#"{"code":"bad_after"},"step":1"#),
        (r#"{"name": "package"}"#, "not_a_game"),
        ("\u{89}PNG\r\n", "not_a_game"),
        ("ages 8+ welcome", "not_a_game"),
        ("3+ 1(4)2 4(5)4", r#""column":10,"line":1"#),
        ("#game=4.AAAA", "newer"),
        ("#game=1.", "link_cut_short"),
    ] {
        let event = open(&mut solo, text);
        assert!(event["message"].to_string().contains(cause), "{event}");
        assert_eq!(view(&mut solo), before);
    }
    let lost =
        send(&mut solo, json!({"type": "open", "text": "3+", "part": 4, "is_last": true, "aspect": 1}));
    assert!(lost["type"] == "unopened" && solo.job().is_none());
}

#[test]
fn an_opened_file_keeps_its_drawing_but_cannot_replace_the_stored_game() {
    let mut solo = solo(3, false, &[None, None]);
    let before = join(&mut solo, 0, 1)["view"].take();
    let saved = solo.game().unwrap().save();
    let after = open(&mut solo, &saved)["view"].take();
    assert!(after["lines"] == before["lines"] && after["game"] != before["game"]);
}

#[test]
fn past_games_are_described_and_only_an_id_reaches_the_host() {
    let mut solo = solo(3, false, &[None, None]);
    let saved = "4- (Ann - Bob) 1(5)2 II".parse::<Import>().unwrap().draw().unwrap().save();
    let stored = |text: &str| StoredGame::new("00000000000000aa", 5, Ok(text.into()));
    let listed: Value = serde_json::from_str(&solo.list([stored(&saved), stored("{")]).event).unwrap();
    let (game, rules) =
        (&listed["games"][0], json!([{"code": "starting_dots", "count": 4}, {"code": "misere"}]));
    assert_eq!(
        (&game["title"]["names"], &game["about"]["rules"]["parts"]),
        (&json!([named("Ann"), named("Bob")]), &rules)
    );
    assert_eq!(
        game["about"]["summary"],
        json!({"code": "finished_by_resignation", "result": wins(named("Bob")), "count": 1})
    );
    assert_eq!(listed["games"][1]["title"]["code"], "past_unreadable");
    solo.resume(stored(&saved));
    assert_eq!(view(&mut solo)["result"]["headline"], wins(named("Bob")));

    let mut request_for =
        |request: Value| solo.handle(&json!({"type": "past", "request": request}).to_string()).store_request;
    assert_eq!(
        request_for(json!({"remove": "00000000000000ab"})),
        Some(StoreRequest::Remove("00000000000000ab".into()))
    );
    assert_eq!(
        [
            request_for(json!({"remove": "00000000000000aa"})),
            request_for(json!({"open": "../../etc/passwd"}))
        ],
        [None, None]
    );
}

#[test]
fn pictures_show_every_line_and_keep_names_as_text() {
    let game = "3+ (<script>&amp; - Bob) 1(4)2 3(5)3 4(6)5".parse::<Import>().unwrap().draw().unwrap();
    let lines = |svg: &str| svg.matches("<path").count();
    assert_eq!(
        [Some(0), Some(2), None].map(|moves| lines(&game.svg(moves, Look::default()).unwrap())),
        [0, 2, 3]
    );
    assert_eq!(game.svg(Some(4), Look::default()), None);
    let mut look = Look::default();
    (look.columns, look.paged) = (Some(1), true);
    let pages = game.handout(look);
    assert!(pages.len() > 1 && lines(&pages.concat()) == 1 + 2 + 3 && pages.concat().contains(">1. 1(4)2<"));
    assert!(pages[0].contains("&lt;script&gt;&amp;amp;") && !pages[0].contains("<script"));
}

#[test]
fn a_link_and_a_record_have_the_same_winner_whoever_starts() {
    for (computer, first, winner, names) in [
        (None, 1, player(1), "(Player 2 - Player 1)"),
        (Some("easy"), 0, json!({"code": "computer"}), "(Player 1 - Computer)"),
        (Some("easy"), 1, player(1), "(Computer - Player 1)"),
    ] {
        // One dot always lasts two moves.
        let (mut own, mut start) = (solo(3, false, &[None, None]), new_game(1, false, &[None, computer]));
        start["setup"]["first"] = first.into();
        send(&mut own, start);
        for (from, to) in [(0, 0), (0, 1)] {
            run_jobs(&mut own);
            join(&mut own, from, to);
        }
        run_jobs(&mut own);
        let (mut elsewhere, mut text) =
            (solo(3, false, &[None, None]), own.game().unwrap().record().to_string());
        assert_eq!(text, format!("1+ {names} 1(2)1 {}", own.game().unwrap().record().notation()[1]));
        let expected = link(&mut own);
        for _ in 0..3 {
            assert_eq!(
                open(&mut elsewhere, &text)["view"]["result"]["headline"],
                wins(winner.clone()),
                "{text}"
            );
            text = link(&mut elsewhere);
            assert_eq!(text.split_once('&').unwrap().1, expected.split_once('&').unwrap().1);
        }
        let seat = if winner == player(1) { 1 } else { 2 };
        assert!(own.game().unwrap().report().to_string().starts_with(&format!("player {seat} wins")));
    }
}
