//! Articles, comments and typed moves, as the page uses them.

use serde_json::{Value, json};
use sprouts_game::host::{Memory, Solo};
use sprouts_game::{Game, Import};
use sprouts_rules::{Dice, Note, Record, Rules};

use crate::hosted::Hosted;
use crate::{join, open, run_jobs, send, solo, view};

const ARTICLE: &str = "6+ (Ann - Bob, Cup) A small game.\n1(7)2! Bold. (1(7)1? is slow 2(8)3)\n3(8)4 Better was 3(8)3.\n5(9)6 II";
const RECORD: &str =
    r#"6+ (Ann - Bob, Cup) {"A small game."} 1(7)2! {"Bold."} 3(8)4 {"Better was 3(8)3."} 5(9)6 II"#;

fn review(solo: &mut Solo, request: Value) -> Value {
    send(solo, json!({"type": "review", "request": request}))
}

fn annotate(solo: &mut Solo, node: usize, mark: Option<&str>, comment: &str) -> Value {
    review(solo, json!({"annotate": {"node": node, "mark": mark, "comment": comment}}))
}

fn typed(solo: &mut Solo, text: &str) -> Value {
    send(solo, json!({"type": "typed_move", "text": text}))
}

fn text(solo: &mut Solo, field: &str) -> Value {
    send(solo, json!({"type": "export", "form": "text"}))[field].take()
}

fn version(game: &Game) -> Value {
    serde_json::from_str::<Value>(&game.save()).unwrap()["version"].take()
}

#[test]
fn an_article_opens_with_its_comments_side_lines_and_remarks() {
    let mut solo = solo(2, false, &[None, None]);
    let review = open(&mut solo, ARTICLE)["view"]["review"].take();
    let entries = review["entries"].as_array().unwrap().iter();
    let rows = entries
        .map(|row| json!([row["depth"], row["notation"], row["note"]["mark"], row["note"]["comment"]]));
    let expected = json!([
        [0, "1(7)2", "!", "Bold."],
        [1, "1(7)1", "?", "is slow"],
        [1, "2(8)3", null, ""],
        [0, "3(8)4", null, "Better was 3(8)3."],
        [1, "3(8)3", null, ""],
        [0, "5(9)6", null, ""],
        [0, null, null, ""],
    ]);
    assert_eq!(Value::from_iter(rows), expected);
    assert_eq!(review["start_note"]["comment"], "A small game.");
    assert_eq!(review["entries"][3]["note"]["remarks"], json!([{"code": "open_choice", "other": "3(8)3"}]));
    assert_eq!(text(&mut solo, "record"), RECORD);
    let game = solo.game().unwrap();
    assert_eq!((Game::open(&game.save()).as_ref(), version(game)), (Ok(game), json!(4)));
}

#[test]
fn a_saved_game_of_version_4_keeps_its_notes() {
    let game = Game::open(include_str!("../fixtures/game-v4-comments.json")).unwrap();
    assert_eq!(game.record().to_string(), RECORD);
    assert_eq!(game.record().notes()[2].remarks.len(), 1);
    let long = game.save().replace("Bold.", &"x".repeat(Note::MAX_COMMENT + 1));
    assert!(Game::open(&long).unwrap_err().to_string().contains("at most 5000 characters"));
}

#[test]
fn the_reader_may_make_the_other_choice() {
    let mut solo = solo(2, false, &[None, None]);
    let side = open(&mut solo, ARTICLE)["view"]["review"]["entries"][4]["node"].take();
    send(&mut solo, json!({"type": "step", "step": {"to": side}}));
    let entries = review(&mut solo, json!("keep_line"))["view"]["review"]["entries"].take();
    assert_eq!(solo.game().unwrap().record().notation(), ["1(7)2", "3(8)3"]);
    assert!(entries.as_array().unwrap().iter().all(|entry| entry["note"]["remarks"] == json!([])));
}

#[test]
fn several_games_are_offered_wherever_the_job_runs() {
    let article = "3+ (Ann - Bob, Cup) 1(4)2 II\n4- 1(5)9\n2+ 1(3)1 1(4)3";
    for is_remote in [false, true] {
        let mut solo = solo(5, false, &[None, None]);
        let mut choose = |game: Option<usize>| -> Value {
            send(
                &mut solo,
                json!({"type": "open", "text": article, "part": 0, "is_last": true, "game": game, "aspect": 1}),
            );
            let (job, mut memory) = (solo.job().unwrap(), Memory::default());
            let answer = is_remote.then(|| memory.answer(&job.question()).unwrap());
            let result = match answer {
                Some(answer) => job.conclude(&answer),
                None => job.run(&mut memory, || false),
            };
            serde_json::from_str(&solo.accept(result.unwrap()).unwrap().event).unwrap()
        };
        let games = choose(None)["games"].take();
        let first = json!({"names": ["Ann", "Bob"], "event": "Cup", "opening": "3+ 1(4)2", "moves": 1, "fault": null});
        assert_eq!((&games[0], &games[1]["fault"]["line"]), (&first, &json!(2)));
        assert_eq!([&choose(Some(3))["type"], &choose(Some(1))["type"]], ["offered", "unopened"]);
        assert_eq!(choose(Some(2))["view"]["lines"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn a_comment_is_written_changed_and_taken_away() {
    let mut solo = solo(2, false, &[None, None]);
    open(&mut solo, "3+ 1(4)2 3(5)3 I");
    let comment = "See #game=1.AAAA, {\"format\":\"sprouts-game\"}\nor 1(6)2 II";
    annotate(&mut solo, 3, Some("?!"), comment);
    annotate(&mut solo, 0, Some("!"), " At the start ");
    let record = text(&mut solo, "record").as_str().unwrap().parse::<Import>().unwrap().record();
    let comments: Vec<&str> = record.notes().iter().map(|note| note.comment.as_str()).collect();
    assert_eq!(comments, ["At the start", "", comment]);
    assert!(record.to_string().contains("3(5)3?! {") && record.resignations() == [(2, 1)]);

    let refusal = annotate(&mut solo, 2, None, &"x".repeat(Note::MAX_COMMENT + 1));
    assert_eq!(refusal["message"]["code"], "comment_too_long");
    assert_eq!(text(&mut solo, "record"), record.to_string());
    [0, 2, 99].into_iter().for_each(|node| drop(annotate(&mut solo, node, None, "")));
    assert_eq!(
        (text(&mut solo, "record"), version(solo.game().unwrap())),
        (json!("3+ 1(4)2 3(5)3 I"), json!(1))
    );
}

#[test]
fn a_typed_move_is_played_as_it_is_worded_and_can_be_copied() {
    let mut solo = solo(5, false, &[None, None]);
    assert_eq!(text(&mut solo, "last_move"), Value::Null);
    for next in ["1(6)2", "1(7)3", "6!(8)4", "7!(9)5"] {
        assert_eq!(typed(&mut solo, next)["type"], "view");
        assert_eq!(text(&mut solo, "last_move"), next);
    }
    let refusal = typed(&mut solo, "2(11)3")["message"].take();
    assert_eq!([&refusal["code"], &refusal["cause"]["cause"]["code"]], ["bad_typed_move", "wrong_new_spot"]);

    review(&mut solo, json!("open"));
    send(&mut solo, json!({"type": "step", "step": "back"}));
    let entry = typed(&mut solo, "7(9)5?")["view"]["review"]["entries"][4].take();
    assert_eq!(
        json!([entry["depth"], entry["note"]["mark"], entry["note"]["remarks"][0]["other"]]),
        json!([1, "?", "7!(9)5"])
    );
    assert_eq!(solo.game().unwrap().record().to_string(), "5+ 1(6)2 1(7)3 6!(8)4 7!(9)5");
}

#[test]
fn a_typed_move_waits_for_its_turn() {
    let mut solo = solo(3, false, &[None, Some("random")]);
    join(&mut solo, 0, 1);
    assert_eq!(typed(&mut solo, "3(5)3")["message"]["code"], "computers_turn");

    let mut room = Hosted::new(3, &[None, None]);
    room.send("bob", json!({"type": "sit", "seat": 1, "name": "Bob"}));
    let next = |text: &str| json!({"type": "typed_move", "text": text});
    assert_eq!(room.play("bob", next("1(4)2"))["message"]["code"], "not_your_turn");
    room.play("ann", next("1(4)2"));
    room.play("bob", next("3(5)!4"));
    room.restart();
    assert_eq!(room.play("eve", json!({"type": "export", "form": "text"}))["last_move"], "3(5)!4");
}

#[test]
fn the_list_of_options_words_each_move_as_the_record_will() {
    let mut dice = Dice::new(3);
    for _ in 0..8 {
        let (mut record, mut solo) =
            (Record::new(Rules::standard(5).unwrap()), solo(5, false, &[None, None]));
        review(&mut solo, json!("open"));
        for _ in 0..5 {
            let options = run_jobs(&mut solo)["findings"]["options"].take();
            let option = &options[dice.below(options.as_array().unwrap().len())];
            review(&mut solo, json!({"play": option["made"]}));
            assert_eq!(text(&mut solo, "last_move"), option["notation"]);
            record.play(&record.read_move(option["notation"].as_str().unwrap()).unwrap().made).unwrap();
        }
        let shown =
            view(&mut solo)["review"]["position"].as_str().unwrap().parse::<sprouts_rules::Lands>().unwrap();
        assert!(shown.census() == record.position().lands().unwrap().census());
    }
}

/// The sheet's y axis points down, so a turn to the left has a negative cross product.
#[test]
fn a_record_is_drawn_with_its_true_hand() {
    let turn = |[a, b, c]: [&Value; 3]| {
        let [a, b, c] = [a, b, c].map(|point| [0, 1].map(|axis| point[axis].as_f64().unwrap()));
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
    };
    for (last, is_marked) in [("3(5)4", false), ("3(5)!4", true)] {
        let game = format!("3+ 1(4)2 {last}").parse::<Import>().unwrap().draw().unwrap();
        let report = serde_json::to_value(game.report()).unwrap();
        let [old, new] = [0, 1].map(|line| report["moves"][line]["path"].as_array().unwrap());
        let middle = old.iter().position(|point| *point == report["spots"][3]).unwrap();
        let [to_one, to_two] =
            [middle - 1, middle + 1].map(|next| turn([&new[new.len() - 2], &old[middle], &old[next]]));
        assert_eq!([to_one < 0.0, to_two < 0.0], [!is_marked, is_marked]);
    }
}
