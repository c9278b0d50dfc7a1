//! The analysis and the side lines.

use serde_json::{Value, json};
use sprouts_game::host::{Memory, Table};
use sprouts_game::{Game, ReviewedMove};
use sprouts_rules::{Dice, Record, Rules, Variations};

use crate::lessons::Judge;
use crate::{join, open, send, table, think, view};

fn ask(table: &mut Table, request: Value) -> Value {
    send(table, json!({"type": "study", "request": request}))
}

fn step(table: &mut Table, step: Value) -> Value {
    send(table, json!({"type": "step", "step": step}))["view"].take()
}

fn opened(record: &str) -> Table {
    let mut table = table(3, false, &[None, None]);
    assert_eq!(open(&mut table, record)["type"], "view");
    table
}

/// The move list, with a `>` for each level of a side line.
fn listed(table: &mut Table) -> String {
    let entry = |entry: &Value| {
        ">".repeat(entry["depth"].as_u64().unwrap() as usize) + entry["text"].as_str().unwrap()
    };
    view(table)["study"]["entries"].as_array().unwrap().iter().map(entry).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_analysis_agrees_with_the_solver_and_every_listed_move_can_be_played() {
    let (mut dice, mut judge, mut played) = (Dice::new(5), Judge::new(), 0);
    for game in 0..12 {
        let mut variations = Variations::standard(3 + game % 3);
        variations.misere = game % 2 == 1;
        let (mut record, mut wins) = (Record::new(Rules::new(variations).unwrap()), Vec::new());
        for _ in 0..2 + game / 3 {
            wins.push(judge.wins(record.position()));
            record.play(&record.position().sample_move(&mut dice).unwrap()).unwrap();
        }
        wins.push(judge.wins(record.position()));
        let mut table = opened(&record.to_string());
        ask(&mut table, json!({"list_all": game % 4 < 2}));
        ask(&mut table, json!("show_more"));
        let findings = think(&mut table)["findings"].take();
        let winners: Vec<usize> =
            wins.iter().enumerate().map(|(played, wins)| (played + usize::from(!wins)) % 2).collect();
        let mistakes: Vec<usize> = (1..wins.len()).filter(|&made| wins[made - 1] && wins[made]).collect();
        assert_eq!((&findings["winners"], &findings["mistakes"]), (&json!(winners), &json!(mistakes)));
        let reviewed = ReviewedMove::all(&record, |played, _| Some(wins[played]));
        assert_eq!(
            reviewed.iter().filter(|made| made.mistake).map(|made| made.number).collect::<Vec<_>>(),
            mistakes
        );

        let options = findings["options"].as_array().unwrap();
        let kinds: std::collections::HashSet<_> = record
            .position()
            .moves()
            .map(|next| record.position().after(&next).unwrap().lands().unwrap().census())
            .collect();
        assert_eq!(options.len(), if game % 4 < 2 { record.position().moves().count() } else { kinds.len() });
        assert!(options.is_sorted_by_key(|option| option["wins"] == false));
        for option in options {
            assert_eq!(
                ask(&mut table, json!({"preview": option["made"]}))["view"]["proposal"]["listed"],
                true
            );
            ask(&mut table, json!({"play": option["made"]}));
            let text = send(&mut table, json!({"type": "export", "form": "text"}))["record"].take();
            let longer: Record = text.as_str().unwrap().parse().unwrap();
            assert_eq!(
                (longer.moves().len(), &option["wins"]),
                (wins.len(), &json!(!judge.wins(longer.position())))
            );
            step(&mut table, json!("back"));
            played += 1;
        }
    }
    assert!(played > 150, "{played}");
}

#[test]
fn lands_have_their_nimbers_and_what_is_not_proved_is_unknown() {
    let findings = think(&mut opened("4+ 1(5)1[2] 3(6)4 1(7@2)5"))["findings"].take();
    let lands: Vec<_> = findings["lands"]
        .as_array()
        .unwrap()
        .iter()
        .map(|land| (land["text"].clone(), land["nimber"].clone()))
        .collect();
    assert_eq!(json!(lands), json!([["0.2", 1], ["1a1a", 2]]));
    assert!(findings["nim_sum"].as_str().unwrap().contains("1 ⊕ 2 = 3"));

    for (record, verdict) in [
        ("4+ {v1 players=3} 1(5)2", "Who wins is unknown"),
        ("4+ {v1 move-limit=9} 1(5)2", "Who wins is unknown"),
        ("3+ {v1 lines=4} 1(4)2", "The rules settle it"),
        ("3+ {v1 crossing} 1(4)2", "Player 2 has a win"),
        ("3+ {v1 start-lines=4}", "Player 2 has a win"),
    ] {
        let findings = think(&mut opened(record))["findings"].take();
        assert_eq!(
            (&findings["verdict"], &findings["is_working"]),
            (&json!(verdict), &json!(false)),
            "{record}"
        );
    }
}

#[test]
fn a_huge_position_fills_in_a_spell_at_a_time() {
    let mut table = opened("90+ 1(91)2 3(92)4 5(93)91 6(94)7 92(95)94");
    ask(&mut table, json!({"list_all": true}));
    let mut spell = || -> Value {
        serde_json::from_str(
            &table
                .accept(table.thought().unwrap().think(&mut Memory::default(), || false).unwrap())
                .unwrap()
                .event,
        )
        .unwrap()
    };
    let [first, second] = [spell()["findings"].take(), spell()["findings"].take()];
    assert!(first["tally"][1].as_u64() < second["tally"][1].as_u64());
    assert_eq!((&second["verdict"], &second["is_cut_short"]), (&json!("Who wins is unknown"), &json!(true)));
    assert_eq!(second["options"].as_array().unwrap().len(), 50);
}

#[test]
fn side_lines_are_kept_promoted_dropped_and_saved() {
    let mut table = opened("4+ (Ann - Bob) 1(5)2 3(6)4 1(7)3 I");
    step(&mut table, json!({"to": 1}));
    join(&mut table, 0, 2);
    join(&mut table, 1, 3);
    step(&mut table, json!("back"));
    send(&mut table, json!({"type": "tidy"}));
    join(&mut table, 2, 3);
    assert_eq!(listed(&mut table), "1(5)2 3(6)4 >1(6)3 >2(7)4 >>3(7)4 1(7)3 Bob resigned");
    let saved = table.game().unwrap().save();
    assert_eq!(&Game::open(&saved).unwrap(), table.game().unwrap());
    assert_eq!(table.game().unwrap().record().to_string(), "4+ (Ann - Bob) 1(5)2 3(6)4 1(7)3 I");

    ask(&mut table, json!("drop_line"));
    assert_eq!(listed(&mut table), "1(5)2 3(6)4 >1(6)3 >2(7)4 1(7)3 Bob resigned");
    ask(&mut table, json!("keep_line"));
    assert_eq!(listed(&mut table), "1(5)2 1(6)3 >3(6)4 >1(7)3 >Bob resigned 2(7)4");
    assert_eq!(step(&mut table, json!("end"))["lines"].as_array().unwrap().len(), 3);

    open(&mut table, include_str!("../fixtures/game-v1-side-lines.json"));
    assert_eq!(listed(&mut table), "1(5)2 3(6)4 >1(6)3 >2(7)4 >>3(7)4 1(7)3 Bob resigned");
}

#[test]
fn a_move_taken_back_in_play_becomes_the_side_line() {
    let mut table = table(3, false, &[None, None]);
    for to in [1, 1, 2] {
        send(&mut table, json!({"type": "undo"}));
        join(&mut table, 0, to);
    }
    ask(&mut table, json!("open"));
    assert_eq!(listed(&mut table), "1(4)3 >1(4)2");
}

#[test]
fn the_computer_answers_only_when_a_position_is_tried_again() {
    let mut table = table(3, false, &[None, Some("easy")]);
    ask(&mut table, json!("open"));
    join(&mut table, 0, 0);
    assert_eq!(think(&mut table)["findings"]["mistakes"], json!([1]));
    assert_eq!(view(&mut table)["can_draw"], true);
    ask(&mut table, json!({"try_again": 0}));
    join(&mut table, 0, 1);
    think(&mut table);
    assert_eq!(view(&mut table)["verdict"], "Proved: Computer can be beaten.");
    assert_eq!(ask(&mut table, json!("close"))["view"]["players"][1]["computer"], "easy");
}

#[test]
fn a_resignation_is_judged_and_can_be_taken_back() {
    let mut table = table(3, false, &[None, None]);
    send(&mut table, json!({"type": "resign"}));
    ask(&mut table, json!("open"));
    assert_eq!(think(&mut table)["findings"]["mistakes"], json!([1]));
    ask(&mut table, json!("close"));
    send(&mut table, json!({"type": "undo"}));
    join(&mut table, 0, 1);
    assert_eq!(table.game().unwrap().record().to_string(), "3+ 1(4)2");
}

#[test]
fn closing_goes_back_to_the_game_and_playing_on_does_not() {
    let mut table = opened("3+ 1(4)2 3(5)4");
    let lines = |event: Value| event["view"]["lines"].as_array().unwrap().len();
    step(&mut table, json!({"to": 0}));
    join(&mut table, 0, 0);
    assert_eq!(send(&mut table, json!({"type": "export", "form": "text"}))["is_aside"], true);
    assert_eq!(lines(ask(&mut table, json!("close"))), 2);
    ask(&mut table, json!("open"));
    step(&mut table, json!("back"));
    assert_eq!(lines(ask(&mut table, json!("play_on"))), 1);
    join(&mut table, 2, 2);
    assert_eq!(table.game().unwrap().record().to_string(), "3+ 1(4)2 3(5)3");
}

#[test]
fn whoever_tries_the_computers_side_changes_places_with_it() {
    let mut table = table(3, false, &[None, Some("easy")]);
    join(&mut table, 0, 1);
    send(&mut table, json!({"type": "study", "request": "open"}));
    let view = send(&mut table, json!({"type": "study", "request": {"try_again": 1}}))["view"].take();
    assert_eq!([&view["players"][0]["name"], &view["players"][1]["name"]], ["Computer", "You"]);
    assert_eq!(view["mover"], 1);
}
