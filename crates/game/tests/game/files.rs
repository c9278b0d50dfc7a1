//! Games in and out: records, links, saved games, pictures and the list of past games.

use serde_json::{Value, json};
use sprouts_game::host::{Errand, Shelved, Table};
use sprouts_game::{Import, Look};
use sprouts_rules::{Dice, Record, Rules, Variations};

use crate::{join, open, send, table, view};

fn link(table: &mut Table) -> String {
    send(table, json!({"type": "export", "form": "text"}))["link"].as_str().unwrap().into()
}

#[test]
fn a_link_holds_the_very_moves_in_every_variation() {
    let (mut dice, mut table) = (Dice::new(1), table(3, false, &[None, None]));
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
        open(&mut table, &record.to_string());
        let (drawn, text) = (table.game().unwrap().record(), link(&mut table));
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
    let mut table = table(3, false, &[None, None]);
    let before = join(&mut table, 0, 1)["view"].take();
    let saved = table.game().unwrap().save();
    for (text, cause) in [
        (&saved[..saved.len() / 2], "the file is cut short"),
        (&saved.replace("\"version\":1", "\"version\":7"), "version 7, which needs a newer Sprouts"),
        (&saved.replace("\"done\":1", "\"done\":1,\"main\":9"), "past the last of its 1 steps"),
        (
            &saved.replace("{\"action\"", "{\"after\":1,\"action\""),
            "step 1: \"after\" is not an earlier step",
        ),
        (r#"{"name": "package"}"#, "not a Sprouts file"),
        ("\u{89}PNG\r\n", "there is no game here"),
        ("3+ 1(4)2 4(5)4", "line 1, column 10: move 2"),
        ("#game=2.AAAA", "needs a newer Sprouts"),
        ("#game=1.", "cut short"),
    ] {
        let event = open(&mut table, text);
        assert!(event["message"].as_str().unwrap().contains(cause), "{event}");
        assert_eq!(view(&mut table), before);
    }
    let lost =
        send(&mut table, json!({"type": "open", "text": "3+", "part": 4, "is_last": true, "aspect": 1}));
    assert!(lost["type"] == "unopened" && table.thought().is_none());
}

#[test]
fn an_opened_file_keeps_its_drawing_but_cannot_replace_the_stored_game() {
    let mut table = table(3, false, &[None, None]);
    let before = join(&mut table, 0, 1)["view"].take();
    let saved = table.game().unwrap().save();
    let after = open(&mut table, &saved)["view"].take();
    assert!(after["lines"] == before["lines"] && after["game"] != before["game"]);
}

#[test]
fn past_games_are_described_and_only_an_id_reaches_the_host() {
    let mut table = table(3, false, &[None, None]);
    let saved = "4- (Ann - Bob) 1(5)2 II".parse::<Import>().unwrap().draw().unwrap().save();
    let shelved = |text: &str| Shelved::new("00000000000000aa", 5, Ok(text.into()));
    let listed: Value = serde_json::from_str(&table.list([shelved(&saved), shelved("{")]).event).unwrap();
    assert_eq!(
        (&listed["games"][0]["title"], &listed["games"][0]["about"]),
        (&json!("Ann – Bob"), &json!("4 dots, misère · Bob wins by resignation after 1 move"))
    );
    assert_eq!(listed["games"][1]["title"], "A game that cannot be opened");
    table.resume(shelved(&saved));
    assert_eq!(view(&mut table)["result"]["headline"], "Bob wins!");

    let mut errand =
        |request: Value| table.handle(&json!({"type": "shelf", "request": request}).to_string()).errand;
    assert_eq!(
        errand(json!({"remove": "00000000000000ab"})),
        Some(Errand::Remove("00000000000000ab".into()))
    );
    assert_eq!(
        [errand(json!({"remove": "00000000000000aa"})), errand(json!({"open": "../../etc/passwd"}))],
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
