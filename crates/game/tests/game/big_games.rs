//! Games in which nearly every move shifts every line.

use serde_json::{Value, json};
use sprouts_game::host::{Settings, Solo};
use sprouts_game::{Game, Import, Level, Selfplay};
use sprouts_rules::Rules;

use crate::archive::{export, import, store_of};
use crate::hosted::Hosted;
use crate::store::Shared;
use crate::{send, view};

fn record(spots: usize) -> String {
    let mut games = Selfplay::new(Rules::standard(spots).unwrap(), &[Level::Random; 2], 0).unwrap().undrawn();
    json!(games.play().unwrap())["record"].as_str().unwrap().into()
}

fn drawn(record: &str) -> Game {
    record.parse::<Import>().unwrap().draw().unwrap()
}

fn first_moves(record: &str, count: usize) -> String {
    Vec::from_iter(record.split(' ').take(1 + count)).join(" ")
}

#[test]
fn a_saved_game_grows_as_its_moves_do_and_opens_as_it_was() {
    let [small, big] = [5, 40].map(|spots| drawn(&record(spots)));
    let bytes_a_move = |game: &Game| game.save().len() / game.record().moves().len();
    assert!(bytes_a_move(&big) < 2 * bytes_a_move(&small), "{}", bytes_a_move(&big));
    assert_eq!(Game::open(&big.save()).unwrap(), big);

    let mut solo = Solo::new(Some(big.clone()), Settings::default(), 0);
    for played in (0..=big.record().moves().len()).rev() {
        assert_eq!(view(&mut solo)["lines"].as_array().unwrap().len(), played);
        send(&mut solo, json!({"type": "undo"}));
    }
}

#[test]
fn a_short_game_keeps_the_picture_of_every_move() {
    let (record, mut solo) = (record(5), crate::solo(5, false, &[None, None]));
    let mut seen = vec![view(&mut solo)["lines"].take()];
    for word in record.split(' ').skip(1).filter(|word| word.contains('(')) {
        seen.push(send(&mut solo, json!({"type": "typed_move", "text": word}))["view"]["lines"].take());
    }
    assert!(seen.windows(2).skip(1).any(|pair| pair[0][0] != pair[1][0]), "the first line never moved");
    while let Some(lines) = seen.pop() {
        assert_eq!(view(&mut solo)["lines"], lines);
        send(&mut solo, json!({"type": "undo"}));
    }
}

#[test]
fn a_wrong_picture_is_named_though_the_game_ends_in_the_right_one() {
    // The loop is round nothing. Were it round dot 3, as the damage says, the last picture would still show the end.
    let game = drawn("3+ 1(4)1 1(5)4 2(6)2 2(7)6 3(8)3 3(9)8");
    let mut saved: Value = serde_json::from_str(&game.save()).unwrap();
    let lines = Vec::from_iter(
        saved["steps"].as_array().unwrap().iter().flat_map(|step| step["lines"].as_array().unwrap().clone()),
    );
    let spots = saved["steps"].as_array().unwrap().iter().rev().find_map(|step| step.get("spots").cloned());
    for (step, number) in saved["steps"].as_array_mut().unwrap().iter_mut().zip(1..) {
        step["lines"] = json!([lines.iter().rfind(|line| line["line"] == number)]);
        step["spots"] = spots.clone().filter(|_| number == 1).into();
    }
    assert_eq!(Game::open(&saved.to_string()).unwrap().record().moves(), game.record().moves());

    let left = saved["steps"][2]["action"]["move"]["left"].take();
    let is_left = left.as_array().unwrap().contains(&json!(3));
    saved["steps"][2]["action"]["move"]["left"] = json!(if is_left { vec![] } else { vec![3] });
    let error = Game::open(&saved.to_string()).unwrap_err().to_string();
    println!("{error}");
    assert!(error.contains("step 3") && error.contains("does not show"), "{error}");
}

#[test]
fn an_early_export_of_a_big_game_is_known_after_its_pictures_have_moved_on() {
    let record = record(24);
    let (home, school) = (store_of(&[&first_moves(&record, 40)]), Shared::default());
    let early = export(&home);
    import(&school, &early);
    let mut page = crate::store::Page::new(&home);
    for word in record.split(' ').skip(41).take(12) {
        assert_eq!(page.send(json!({"type": "typed_move", "text": word}))["type"], "view");
    }
    let steps =
        |file: &str| serde_json::from_str::<Value>(file.lines().nth(1).unwrap()).unwrap()["steps"].take();
    assert_ne!(steps(&early).as_array().unwrap()[..], steps(&export(&home)).as_array().unwrap()[..40]);
    assert_eq!(import(&home, &early), json!([0, 0, 1, 0]));
    assert_eq!((import(&school, &export(&home)), school.games()), (json!([0, 1, 0, 0]), home.games()));
}

#[test]
fn a_big_game_in_a_room_is_stored_as_it_stands() {
    let mut hosted = Hosted::new(32, &[None, Some("random")]);
    let mut rewrites = 0;
    for _ in 0..32 {
        let (before, spots) = (hosted.steps.clone(), hosted.view()["spots"].take());
        let pair = |(from, spot): (usize, &Value)| Some((from, spot["reach"].as_array()?.last()?.as_u64()?));
        let (from, to) = spots.as_array().unwrap().iter().enumerate().find_map(pair).unwrap();
        hosted.join("ann", from, to as usize);
        hosted.run_job();
        rewrites += usize::from(!hosted.steps.starts_with(&before));
        let lines = hosted.view()["lines"].take();
        hosted.restart();
        assert_eq!(hosted.view()["lines"], lines);
    }
    assert!(rewrites > 0);
}
