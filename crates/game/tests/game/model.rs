//! Anything that users can do, in any order. A game's moves, result and date change only when someone plays in it, and
//! every game with a move can still be opened. `web/tests/model.test.js` does the same on the real hosts.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use sprouts_game::Game;
use sprouts_game::host::Memory;
use sprouts_rules::{Dice, Record};

use crate::hosted::Hosted;
use crate::new_game;
use crate::store::{Page, Shared};

const TEXTS: [&str; 5] =
    ["0.AB|1AB", "3+ (Ann - Bob) 1(4)1 1(5)4 2(6)3 II", "2+ 1(3)2", "2", "ages 8+ welcome"];

fn pick<T: Clone>(dice: &mut Dice, items: &[T]) -> T {
    items[dice.below(items.len())].clone()
}

/// The command that proposes some line, if there is one.
fn any_line(view: &Value, dice: &mut Dice) -> Value {
    let spots = view["spots"].as_array().unwrap().iter().enumerate();
    let lines = spots.flat_map(|(from, spot)| {
        spot["reach"]
            .as_array()
            .unwrap()
            .iter()
            .map(move |to| json!({"type": "pick", "from": from, "to": to}))
    });
    let lines: Vec<Value> = lines.collect();
    if lines.is_empty() { json!({"type": "cancel"}) } else { pick(dice, &lines) }
}

/// What must not change by looking.
#[derive(Debug, PartialEq)]
struct Facts {
    record: String,
    is_over: bool,
    date: u64,
}

fn facts(store: &Shared) -> BTreeMap<String, Facts> {
    let games = store.games().into_iter().map(|(id, stored)| {
        let record = Game::open(&stored.text).unwrap().record();
        (id, Facts { record: record.to_string(), is_over: record.is_over(), date: stored.date })
    });
    games.collect()
}

/// The game that a move on this page would be played in.
fn in_play(page: &Page) -> Option<String> {
    let view = &page.view;
    (view["review"].is_null() && view["exercise"].is_null() && view["to_place"] == 0)
        .then(|| view["game"].as_str().unwrap().into())
}

/// Does one thing, and gives the game that it may have played in, and the one that it may have deleted.
fn act(page: &mut Page, store: &Shared, dice: &mut Dice, memory: &mut Memory) -> [Option<String>; 2] {
    let mut ids: Vec<String> = store.games().into_keys().collect();
    ids.push("00000000000000ff".into());
    let (id, playing, node) = (pick(dice, &ids), in_play(page), dice.below(6));
    let review = |request: Value| json!({"type": "review", "request": request});
    let command = match dice.below(40) {
        0..=13 => {
            page.send(any_line(&page.view, dice));
            page.send(json!({"type": "confirm", "at": null}));
            return [playing, None];
        }
        14..=18 => {
            page.run_job(memory);
            return [playing, None];
        }
        19 => {
            page.send(json!({"type": "resign"}));
            return [playing, None];
        }
        20 => {
            let game = page.view["game"].as_str().map(String::from);
            page.send(review(json!("play_on")));
            return [game, None];
        }
        21 => {
            page.send(json!({"type": "past", "request": {"remove": id}}));
            return [None, Some(id)];
        }
        22 | 23 => {
            page.hello();
            // A blank game gives way if another has been stored under its id.
            let is_stored = page.bookmark.as_str().is_some_and(|text| !text.contains("unsaved"));
            let place = |view: &Value| {
                let (game, here) = (&view["game"], &view["review"]["here"]);
                json!([
                    is_stored.then_some([game, here]),
                    view["setup"],
                    view["exercise"]["place"],
                    view["to_place"]
                ])
            };
            let before = place(&page.view);
            // Only a game that another tab has deleted does not come back.
            let is_there = !is_stored || ids.iter().any(|id| page.bookmark.to_string().contains(id));
            page.reload();
            assert!(!is_there || place(&page.view) == before, "{before} became {}", place(&page.view));
            return [None, None];
        }
        24 => {
            *page = Page::new(store);
            return [None, None];
        }
        25 => {
            page.send(
                json!({"type": "open", "text": pick(dice, &TEXTS), "part": 0, "is_last": true, "aspect": 1}),
            );
            page.run_job(memory);
            return [None, None];
        }
        26..=28 => {
            json!({"type": pick(dice, &["undo", "undo", "undo", "redo", "cancel", "tidy", "hint", "rematch"]), "aspect": 1})
        }
        29..=31 => {
            review(json!(pick(dice, &["open", "open", "open", "close", "close", "keep_line", "drop_line"])))
        }
        32 => review(json!({"try_again": node})),
        33 | 34 => {
            json!({"type": "step", "step": pick(dice, &[json!("back"), json!("end"), json!({"to": node})])})
        }
        35 => {
            let place = pick(dice, &[json!({"lesson": [0, node % 5]}), json!({"puzzle": node})]);
            json!({"type": "learn", "request": pick(dice, &[json!({"begin": {"place": place, "aspect": 1}}), json!("leave"), json!("retry")])})
        }
        36 | 37 => {
            json!({"type": "past", "request": pick(dice, &[json!({"open": id}), json!({"review": id})])})
        }
        38 => pick(
            dice,
            &[
                any_line(&page.view, &mut Dice::new(0)),
                json!({"type": "add_spot", "at": [200_000 * node, 400_000]}),
            ],
        ),
        _ => {
            let mut start =
                new_game(1 + dice.below(2), dice.coin(), &[None, pick(dice, &[None, Some("easy")])]);
            start["setup"]["by_hand"] = (node == 0).into();
            start
        }
    };
    page.send(command);
    [None, None]
}

fn run_tabs(seed: u64) -> [usize; 3] {
    let (store, mut dice, mut memory) =
        (Shared::default(), Dice::new(seed), Memory::new(Vec::new(), 16 << 20));
    let (mut pages, mut before) = ([Page::new(&store), Page::new(&store)], facts(&store));
    let (mut deleted, mut copies, mut turn) = (BTreeSet::new(), 0, 0);
    for step in 0..200 {
        turn ^= usize::from(dice.below(5) == 0);
        let [played, removed] = act(&mut pages[turn], &store, &mut dice, &mut memory);
        let (after, page, place) = (facts(&store), &mut pages[turn], format!("seed {seed}, step {step}"));
        for (id, old) in &before {
            let Some(new) = after.get(id) else {
                assert_eq!(Some(id), removed.as_ref(), "{place}");
                deleted.insert(id.clone());
                continue;
            };
            let may_change = Some(id) == played.as_ref() && !old.is_over;
            assert!(new == old || (may_change && new.date > old.date), "{place}: {old:?} became {new:?}");
        }
        // What is shown of a game in play has been stored.
        if let Some(id) = in_play(page).filter(|id| page.lines() > 0 && !deleted.contains(id)) {
            let is_new = before.get(&id) != after.get(&id);
            let record: Record = after.get(&id).expect(&place).record.parse().unwrap();
            assert!(!is_new || record.moves().len() >= page.lines(), "{place}");
        }
        for code in page.errors.drain(..) {
            assert!(
                ["kept_as_copy", "game_deleted", "not_a_game", "not_a_past_game"].contains(&&*code),
                "{place}: {code}"
            );
            copies += usize::from(code == "kept_as_copy");
        }
        before = after;
    }
    let mut page = Page::new(&store);
    for (id, facts) in &before {
        page.send(json!({"type": "past", "request": {"open": id}}));
        assert_eq!(
            (&page.view["game"], page.view["result"].is_object()),
            (&json!(id), facts.is_over),
            "seed {seed}"
        );
    }
    assert_eq!(facts(&store), before);
    [before.len(), before.values().filter(|facts| facts.is_over).count(), copies]
}

/// Who made each move and who has won, by name.
fn credits(view: &Value) -> (Vec<Value>, Value) {
    let name = |line: &Value| view["players"][line["player"].as_u64().unwrap() as usize]["name"].clone();
    (view["lines"].as_array().unwrap().iter().map(name).collect(), view["result"].clone())
}

fn run_room(seed: u64) -> usize {
    let (mut dice, visitors) = (Dice::new(seed), ["ann", "bob", "cy", "wes"]);
    let seats = pick(&mut dice, &[&[None, None][..], &[None, None, None], &[None, Some("easy"), None]]);
    let (mut hosted, mut rematches) = (Hosted::new(2, seats), 0);
    let mut before = hosted.view();
    for step in 0..300 {
        let (who, seat, place) =
            (pick(&mut dice, &visitors), dice.below(3), format!("seed {seed}, step {step}"));
        let kind = dice.below(20);
        match kind {
            0..=7 => {
                hosted.play(who, any_line(&before, &mut dice));
                hosted.play(who, json!({"type": "confirm", "at": null}));
            }
            8 => hosted.run_job(),
            9 => drop(hosted.play(who, json!({"type": pick(&mut dice, &["resign", "undo", "undo"])}))),
            10 | 11 => drop(hosted.consent(who, seat > 0)),
            12 | 13 => drop(hosted.play(who, json!({"type": "rematch", "aspect": 1}))),
            14 => drop(hosted.send(who, json!({"type": "stand"}))),
            15..=17 => drop(hosted.send(who, json!({"type": "sit", "seat": seat, "name": who}))),
            18 if dice.below(4) == 0 => {
                drop(hosted.send(who, json!({"type": "fill", "seat": seat, "level": "easy"})))
            }
            _ => hosted.restart(),
        }
        let after = hosted.view();
        let ((old_moves, old_result), (moves, result)) = (credits(&before), credits(&after));
        if after["game"] != before["game"] {
            let mut page = Page::new(&hosted.stores[who]);
            page.send(json!({"type": "past", "request": {"open": before["game"]}}));
            assert!(old_result.is_object(), "{place}");
            assert_eq!(credits(&page.view), (old_moves, old_result), "{place}");
            rematches += 1;
        } else {
            // A take-back ends with a request or an answer.
            assert!(
                moves.starts_with(&old_moves) || (old_moves.starts_with(&moves) && (9..=11).contains(&kind)),
                "{place}"
            );
            assert!(kind <= 8 || moves.len() <= old_moves.len(), "{place}");
            assert!(old_result.is_null() || (moves, result) == (old_moves, old_result), "{place}");
        }
        before = after;
    }
    rematches
}

#[test]
fn two_tabs_lose_nothing() {
    let totals = (0..30).map(run_tabs).fold([0; 3], |all, one| [0, 1, 2].map(|kind| all[kind] + one[kind]));
    assert!(
        totals[0] > 150 && totals[1] > 60 && totals[2] > 5,
        "games, finished ones and copies: {totals:?}"
    );
}

#[test]
fn a_room_loses_nothing() {
    assert!((0..20).map(run_room).sum::<usize>() > 20);
}

#[test]
#[ignore = "slow: run by `cargo xtask sweep`"]
fn many_more_seeds_lose_nothing() {
    let (games, rematches) =
        (100..1100).fold((0, 0), |all, seed| (all.0 + run_tabs(seed)[0], all.1 + run_room(seed)));
    println!("1,000 seeds: {games} games in tabs, {rematches} rematches in rooms");
}
