//! The analysis and the side lines.

use serde_json::{Value, json};
use sprouts_game::host::{Memory, Solo};
use sprouts_game::{Game, ReviewedMove};
use sprouts_rules::{Dice, Record, Rules, Variations};

use crate::lessons::Judge;
use crate::{join, open, player, run_jobs, send, solo, view};

fn ask(solo: &mut Solo, request: Value) -> Value {
    send(solo, json!({"type": "review", "request": request}))
}

fn step(solo: &mut Solo, step: Value) -> Value {
    send(solo, json!({"type": "step", "step": step}))["view"].take()
}

fn opened(record: &str) -> Solo {
    let mut solo = solo(3, false, &[None, None]);
    assert_eq!(open(&mut solo, record)["type"], "view");
    solo
}

/// The move list, with a `>` for each level of a side line.
fn listed(solo: &mut Solo) -> String {
    let entry = |entry: &Value| {
        ">".repeat(entry["depth"].as_u64().unwrap() as usize)
            + entry["notation"]
                .as_str()
                .unwrap_or(["Ann resigned", "Bob resigned"][entry["player"].as_u64().unwrap() as usize])
    };
    view(solo)["review"]["entries"].as_array().unwrap().iter().map(entry).collect::<Vec<_>>().join(" ")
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
        let mut solo = opened(&record.to_string());
        ask(&mut solo, json!({"list_all": game % 4 < 2}));
        ask(&mut solo, json!("show_more"));
        let findings = run_jobs(&mut solo)["findings"].take();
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
                ask(&mut solo, json!({"preview": option["made"]}))["view"]["proposal"]["listed"],
                true
            );
            ask(&mut solo, json!({"play": option["made"]}));
            let text = send(&mut solo, json!({"type": "export", "form": "text"}))["record"].take();
            let longer: Record = text.as_str().unwrap().parse().unwrap();
            assert_eq!(
                (longer.moves().len(), &option["wins"]),
                (wins.len(), &json!(!judge.wins(longer.position())))
            );
            step(&mut solo, json!("back"));
            played += 1;
        }
    }
    assert!(played > 150, "{played}");
}

#[test]
fn lands_have_their_nimbers_and_what_is_not_proved_is_unknown() {
    let findings = run_jobs(&mut opened("4+ 1(5)1[2] 3(6)4 1(7@2)5"))["findings"].take();
    let lands: Vec<_> = findings["lands"]
        .as_array()
        .unwrap()
        .iter()
        .map(|land| (land["text"].clone(), land["nimber"].clone()))
        .collect();
    assert_eq!(json!(lands), json!([["0.2", 1], ["1a1a", 2]]));
    assert_eq!(findings["nim_sum"]["nimber"], json!({"code": "nim_sum", "terms": [1, 2], "sum": 3}));
    let (unknown, won) = (json!({"code": "winner_unknown"}), json!({"code": "has_a_win", "name": player(2)}));

    for (record, verdict) in [
        ("4+ {v1 players=3} 1(5)2", &unknown),
        ("4+ {v1 move-limit=9} 1(5)2", &unknown),
        ("3+ {v1 lines=4} 1(4)2", &json!({"code": "settled_by_rules"})),
        ("3+ {v1 crossing} 1(4)2", &won),
        ("3+ {v1 start-lines=4}", &won),
    ] {
        let findings = run_jobs(&mut opened(record))["findings"].take();
        assert_eq!(
            (&findings["verdict"], &findings["is_working"]),
            (&json!(verdict), &json!(false)),
            "{record}"
        );
    }
}

#[test]
fn a_huge_position_fills_in_a_spell_at_a_time() {
    let mut solo = opened("90+ 1(91)2 3(92)4 5(93)91 6(94)7 92(95)94");
    ask(&mut solo, json!({"list_all": true}));
    let mut spell = || -> Value {
        serde_json::from_str(
            &solo.accept(solo.job().unwrap().run(&mut Memory::default(), || false).unwrap()).unwrap().event,
        )
        .unwrap()
    };
    let [first, second] = [spell()["findings"].take(), spell()["findings"].take()];
    assert!(first["tally"][1].as_u64() < second["tally"][1].as_u64());
    assert_eq!(
        (&second["verdict"], &second["is_cut_short"]),
        (&json!({"code": "winner_unknown"}), &json!(true))
    );
    assert_eq!(second["options"].as_array().unwrap().len(), 50);
}

#[test]
fn side_lines_are_kept_promoted_dropped_and_saved() {
    let mut solo = opened("4+ (Ann - Bob) 1(5)2 3(6)4 1(7)3 I");
    step(&mut solo, json!({"to": 1}));
    join(&mut solo, 0, 2);
    join(&mut solo, 1, 3);
    step(&mut solo, json!("back"));
    send(&mut solo, json!({"type": "tidy"}));
    join(&mut solo, 2, 3);
    assert_eq!(listed(&mut solo), "1(5)2 3(6)4 >1(6)3 >2(7)4 >>3(7)4 1(7)3 Bob resigned");
    let saved = solo.game().unwrap().save();
    assert_eq!(&Game::open(&saved).unwrap(), solo.game().unwrap());
    assert_eq!(solo.game().unwrap().record().to_string(), "4+ (Ann - Bob) 1(5)2 3(6)4 1(7)3 I");

    ask(&mut solo, json!("drop_line"));
    assert_eq!(listed(&mut solo), "1(5)2 3(6)4 >1(6)3 >2(7)4 1(7)3 Bob resigned");
    ask(&mut solo, json!("keep_line"));
    assert_eq!(listed(&mut solo), "1(5)2 1(6)3 >3(6)4 >1(7)3 >Bob resigned 2(7)4");
    assert_eq!(step(&mut solo, json!("end"))["lines"].as_array().unwrap().len(), 3);

    open(&mut solo, include_str!("../fixtures/game-v1-side-lines.json"));
    assert_eq!(listed(&mut solo), "1(5)2 3(6)4 >1(6)3 >2(7)4 >>3(7)4 1(7)3 Bob resigned");
}

#[test]
fn a_move_taken_back_in_play_becomes_the_side_line() {
    let mut solo = solo(3, false, &[None, None]);
    for to in [1, 1, 2] {
        send(&mut solo, json!({"type": "undo"}));
        join(&mut solo, 0, to);
    }
    ask(&mut solo, json!("open"));
    assert_eq!(listed(&mut solo), "1(4)3 >1(4)2");
}

#[test]
fn the_computer_answers_only_when_a_position_is_tried_again() {
    let mut solo = solo(3, false, &[None, Some("easy")]);
    ask(&mut solo, json!("open"));
    join(&mut solo, 0, 0);
    assert_eq!(run_jobs(&mut solo)["findings"]["mistakes"], json!([1]));
    assert_eq!(view(&mut solo)["can_draw"], true);
    ask(&mut solo, json!({"try_again": 0}));
    join(&mut solo, 0, 1);
    run_jobs(&mut solo);
    assert_eq!(
        view(&mut solo)["verdict"],
        json!({"code": "proved_loss", "name": {"code": "character", "level": "perfect"}})
    );
    assert_eq!(ask(&mut solo, json!("close"))["view"]["players"][1]["computer"], "easy");
}

#[test]
fn a_resignation_is_judged_and_can_be_taken_back() {
    let mut solo = solo(3, false, &[None, None]);
    send(&mut solo, json!({"type": "resign"}));
    ask(&mut solo, json!("open"));
    assert_eq!(run_jobs(&mut solo)["findings"]["mistakes"], json!([1]));
    ask(&mut solo, json!("close"));
    send(&mut solo, json!({"type": "undo"}));
    join(&mut solo, 0, 1);
    assert_eq!(solo.game().unwrap().record().to_string(), "3+ 1(4)2");
}

#[test]
fn closing_goes_back_to_the_game_and_playing_on_does_not() {
    let mut solo = opened("3+ 1(4)2 3(5)4");
    let lines = |event: Value| event["view"]["lines"].as_array().unwrap().len();
    step(&mut solo, json!({"to": 0}));
    join(&mut solo, 0, 0);
    assert_eq!(send(&mut solo, json!({"type": "export", "form": "text"}))["is_aside"], true);
    assert_eq!(lines(ask(&mut solo, json!("close"))), 2);
    ask(&mut solo, json!("open"));
    step(&mut solo, json!("back"));
    assert_eq!(lines(ask(&mut solo, json!("play_on"))), 1);
    join(&mut solo, 2, 2);
    assert_eq!(solo.game().unwrap().record().to_string(), "3+ 1(4)2 3(5)3");
}

#[test]
fn whoever_tries_the_computers_side_changes_places_with_it() {
    let mut solo = solo(3, false, &[None, Some("easy")]);
    join(&mut solo, 0, 1);
    send(&mut solo, json!({"type": "review", "request": "open"}));
    let view = send(&mut solo, json!({"type": "review", "request": {"try_again": 1}}))["view"].take();
    assert_eq!([0, 1].map(|seat| &view["players"][seat]["name"]["code"]), ["character", "you"]);
    assert_eq!(view["mover"], 1);
}

#[test]
fn a_line_that_is_tried_at_the_end_of_a_game_is_a_side_line_in_a_file_of_version_2() {
    let mut solo = opened("3+ 1(4)2");
    assert!(solo.game().unwrap().save().contains(r#""version":1"#));
    join(&mut solo, 2, 2);
    let saved = solo.game().unwrap().save();
    assert!(saved.contains(r#""version":2"#));
    for text in [&saved, include_str!("../fixtures/game-v2.json")] {
        open(&mut solo, text);
        assert_eq!(listed(&mut solo), "1(4)2 >3(5)3");
        assert_eq!(ask(&mut solo, json!("close"))["view"]["can_redo"], false);
        assert_eq!(solo.game().unwrap().record().to_string(), "3+ 1(4)2");
    }
    let as_version_1 = Game::open(&saved.replace(r#""version":2"#, r#""version":1"#)).unwrap();
    assert_eq!(as_version_1.record().moves().len(), 2);
}
