//! The list of games: naming, undoing a deletion, and all games as one file.

use serde_json::{Value, json};
use sprouts_game::Import;
use sprouts_game::host::internal::{Key, Stored};

use crate::new_game;
use crate::store::{Page, Shared};

const FIXTURE: &str = include_str!("../fixtures/games-v1.jsonl");

fn ask(page: &mut Page, request: Value) -> Value {
    page.send(json!({"type": "past", "request": request}))
}

pub(crate) fn export(store: &Shared) -> String {
    let (mut page, ids) = (Page::new(store), Vec::from_iter(store.games().into_keys()));
    [json!([]), json!(ids)]
        .map(|ids| ask(&mut page, json!({"export": ids}))["text"].as_str().unwrap().to_owned())
        .concat()
}

/// The games added, updated, known and unreadable, or else the error.
pub(crate) fn import(store: &Shared, text: &str) -> Value {
    let (mut page, chars, mut reply) = (Page::new(store), Vec::from_iter(text.chars()), Value::Null);
    for (part, piece) in chars.chunks(700).enumerate() {
        let is_last = 700 * (part + 1) >= chars.len();
        reply = ask(
            &mut page,
            json!({"import": {"text": String::from_iter(piece), "part": part, "is_last": is_last}}),
        );
        if reply["type"] == "error" {
            return reply["message"]["code"].take();
        }
    }
    json!(["added", "updated", "known", "unreadable"].map(|count| reply["tally"][count].take()))
}

pub(crate) fn store_of(records: &[&str]) -> Shared {
    let store = Shared::default();
    for (record, number) in records.iter().zip(1..) {
        let id = format!("{:016x}", 16 * number);
        let text = record.parse::<Import>().unwrap().draw().unwrap().save().replace(&"0".repeat(16), &id);
        store
            .0
            .borrow_mut()
            .all
            .insert(Key::Game(id), Stored { text, date: 1_800_000_000_000 + 1000 * number });
    }
    store
}

#[test]
fn a_file_of_games_comes_in_whole_with_its_dates_and_only_once() {
    let (from, to) = (
        store_of(&["3+ (Ann - Bob) 1(4)1 {Why?} 1(5)4 2(6)3 II", "2- 1(3)2", "0*2.AB|AB"]),
        Shared::default(),
    );
    let file = export(&from);
    assert_eq!((import(&to, &file), to.games()), (json!([3, 0, 0, 0]), from.games()));
    assert_eq!((import(&to, &file), to.games()), (json!([0, 0, 3, 0]), from.games()));
    assert_eq!(import(&to, &file.replace("000000000000001", "00000000000000f")), json!([0, 0, 3, 0]));
}

#[test]
fn of_two_states_of_a_game_the_fuller_stays_and_both_if_they_have_parted() {
    let (home, school) = (store_of(&["4+ 1(5)2"]), Shared::default());
    let early = export(&home);
    import(&school, &early);
    Page::new(&home).join(2, 3);
    let later = export(&home);
    assert_eq!(import(&home, &early), json!([0, 0, 1, 0]));
    assert_eq!((import(&school, &later), school.games()), (json!([0, 1, 0, 0]), home.games()));

    Page::new(&home).join(0, 0);
    Page::new(&school).join(3, 3);
    assert_eq!(import(&school, &export(&home)), json!([1, 0, 0, 0]));
    assert_eq!(import(&home, &export(&school)), json!([1, 0, 1, 0]));
    assert_eq!(import(&school, &export(&home)), json!([0, 0, 2, 0]));
    assert_eq!(home.records().len(), 2);
}

#[test]
fn an_untidy_file_reads_like_version_1_and_a_bad_line_costs_only_its_game() {
    let clean = Shared::default();
    assert_eq!((import(&clean, FIXTURE), export(&clean)), (json!([2, 0, 0, 0]), FIXTURE.into()));
    for text in [
        format!("\u{feff}My games\r\n\r\n{}\u{1a}", FIXTURE.replace('\n', " \r\n\r\n")),
        FIXTURE.replace('\n', "\r"),
        FIXTURE.trim_end().into(),
    ] {
        let store = Shared::default();
        assert_eq!((import(&store, &text), store.games()), (json!([2, 0, 0, 0]), clean.games()));
    }
    let fresh = |text: &str| import(&Shared::default(), text);
    assert_eq!(fresh(&FIXTURE.repeat(2)), json!([2, 0, 2, 0]));
    assert_eq!(fresh(&FIXTURE[..FIXTURE.len() - 40]), json!([1, 0, 0, 1]));
    assert_eq!(fresh(&FIXTURE.replacen("\"version\":1", "\"version\":2", 1)), "unopenable");
    assert_eq!(fresh("3+ 1(4)2"), "not_a_file_of_games");
    let full = Shared::default();
    full.0.borrow_mut().is_full = true;
    assert_eq!(import(&full, FIXTURE), "cannot_import");
}

#[test]
fn a_name_leaves_the_date_alone_and_lasts_through_play_and_undo() {
    let store = store_of(&["4+ 1(5)2"]);
    let (mut page, id) = (Page::new(&store), "0000000000000010");
    let row = ask(&mut page, json!({"name": {"id": id, "name": "  With\tGran "}}))["game"].take();
    assert_eq!((&row["name"], &row["played"]), (&json!("With Gran"), &json!(1_800_000_001)));
    page.join(2, 3);
    page.send(new_game(3, false, &[None, None]));
    ask(&mut page, json!({"name": {"id": id, "name": "Sunday"}}));
    page.send(json!({"type": "undo"}));
    page.join(0, 0);
    let games = ask(&mut page, json!({"list": 0}))["games"].take();
    assert_eq!(
        (games.as_array().unwrap().len(), &games[0]["name"], page.lines(), page.errors.len()),
        (1, &json!("Sunday"), 3, 0)
    );
}

#[test]
fn a_deletion_is_undone_to_the_letter() {
    let store = store_of(&["4+ 1(5)2", "2+ 1(3)2"]);
    let (mut page, before, id) = (Page::new(&store), store.games(), "0000000000000010");
    ask(&mut page, json!({"remove": id}));
    assert_eq!(store.games().len(), 1);
    assert_eq!(
        (ask(&mut page, json!({"restore": id}))["game"]["id"].take(), store.games()),
        (json!(id), before)
    );
    assert_eq!(ask(&mut page, json!({"restore": id}))["message"]["code"], "game_deleted");
}

#[test]
fn a_listed_picture_is_that_of_the_game_when_it_is_opened() {
    let store = store_of(&["3+ 1(4)1 1(5)4 2(6)3"]);
    let mut page = Page::new(&store);
    let pictures =
        ask(&mut page, json!({"pictures": ["0000000000000010", "../settings"]}))["pictures"].take();
    let small =
        |spot: &Value| json!(([0, 1].map(|axis| spot["at"][axis].as_i64().unwrap() / 1000), &spot["lives"]));
    let spots: Vec<Value> = page.view["spots"].as_array().unwrap().iter().map(small).collect();
    assert_eq!((&pictures[0]["spots"], &pictures[1]), (&json!(spots), &Value::Null));
    assert_eq!(
        [0, 1, 2].map(|seat| pictures[0]["ink"][seat].as_str().unwrap().matches('M').count()),
        [2, 1, 0]
    );
}
