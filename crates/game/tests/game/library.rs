//! What is stored and when, where a browser cannot easily bring it about. `web/tests/hosts.test.js` has the rest.

use serde_json::{Value, json};
use sprouts_game::host::internal::{Key, Scheduler, Stored};
use sprouts_game::host::{Memory, Progress};

use crate::store::{Page, Shared};
use crate::{join, new_game, send, solo};

#[test]
fn a_game_that_cannot_be_stored_lasts_through_a_reload_and_is_stored_when_it_can_be() {
    let store = Shared::default();
    let mut page = Page::new(&store);
    page.join(0, 1);
    store.0.borrow_mut().is_full = true;
    page.join(2, 2);
    page.join(0, 3);
    assert_eq!(page.errors, ["cannot_save"]);
    page.reload();
    assert_eq!((page.lines(), store.records()), (3, vec!["3+ 1(4)2".into()]));
    store.0.borrow_mut().is_full = false;
    page.hello();
    assert_eq!(store.records(), ["3+ 1(4)2 3(5)3 1(6)4"]);
}

#[test]
fn a_writer_who_comes_at_the_last_instant_is_followed_by_a_computer_and_left_alone_by_a_person() {
    for computer in [Some("random"), None] {
        let store = Shared::default();
        let mut page = Page::new(&store);
        page.send(new_game(3, false, &[None, computer]));
        page.join(0, 1);
        let rivals = Shared::default();
        rivals.0.borrow_mut().all = store.0.borrow().all.clone();
        let mut rival = Page::new(&rivals);
        rival.send(json!({"type": "resign"}));
        let (id, resigned) = rivals.games().pop_first().unwrap();
        store.0.borrow_mut().rival = Some((Key::Game(id.clone()), resigned.clone()));
        if !page.run_job(&mut Memory::default()) {
            page.join(2, 2);
        }
        assert_eq!(store.games()[&id], resigned);
        let expected = if computer.is_some() { (1, true, 0) } else { (2, false, 1) };
        assert_eq!((store.games().len(), page.view["result"].is_object(), page.errors.len()), expected);
    }
}

#[test]
fn settings_and_progress_from_two_tabs_add_up_and_unreadable_ones_are_all_kept() {
    let store = Shared::default();
    let file =
        |name: &str| store.0.borrow().all.get(&Key::File(name.into())).map(|stored| stored.text.clone());
    for text in ["{", "]"] {
        store.0.borrow_mut().all.insert(Key::File("settings".into()), Stored { text: text.into(), date: 0 });
        assert_eq!(Page::new(&store).errors, ["settings_unreadable"]);
    }
    assert_eq!(
        ["settings.unreadable", "settings-2.unreadable"].map(file),
        [Some("{".into()), Some("]".into())]
    );

    let mut pages = [Page::new(&store), Page::new(&store)];
    for ((page, name), puzzle) in pages.iter_mut().zip(["show_numbers", "show_bounds"]).zip([6, 2]) {
        let mut settings = page.view["settings"].clone();
        settings[name] = true.into();
        page.send(json!({"type": "settings", "settings": settings}));
        let (place, answer) = (json!({"lesson": [puzzle, 3]}), json!({"answer": 1}));
        page.send(json!({"type": "learn", "request": {"begin": {"place": place, "aspect": 1}}}));
        page.send(json!({"type": "learn", "request": answer}));
    }
    let settings = Page::new(&store).view["settings"].take();
    assert_eq!([&settings["show_numbers"], &settings["show_bounds"]], [true, true]);
    assert!(Progress::open(&file("progress").unwrap()).unwrap().save().contains(r#"["lives","three-dots"]"#));
}

#[test]
fn version_1_of_a_place_opens_and_a_spoilt_one_does_no_harm() {
    let places: Vec<&str> = include_str!("../fixtures/place-v1.jsonl").lines().collect();
    let view = |place: &str| Page::open(&Shared::default(), place.into()).view;
    assert_eq!(view(places[0])["players"][0]["name"]["text"], "Ada");
    assert_eq!(view(places[1])["review"]["here"], 0);
    assert_eq!(view(places[2])["to_place"], 2);
    assert_eq!(view(places[3])["exercise"]["stage"], "right");
    for place in places {
        for (from, to) in [
            ("\"here\":0", "\"here\":99"),
            ("\"tip\":0", "\"tip\":99"),
            ("null", "7"),
            ("1", "2"),
            ("0", "9"),
        ] {
            assert!(view(&place.replace(from, to))["spots"] != Value::Null);
        }
    }
}

#[test]
fn a_job_starts_once_is_stale_when_its_moment_has_passed_and_is_tried_again_only_after_a_command() {
    let (mut solo, mut scheduler) = (solo(3, false, &[None, Some("easy")]), Scheduler::default());
    join(&mut solo, 0, 1);
    let job = scheduler.after_command(solo.moment(), || solo.job()).unwrap();
    assert!(scheduler.after_command(solo.moment(), || solo.job()).is_none());
    drop(job);
    assert!(scheduler.after_result(solo.moment(), || solo.job()).is_none());
    let job = scheduler.after_command(solo.moment(), || solo.job()).unwrap();
    assert!(!job.ticket().is_stale());
    send(&mut solo, json!({"type": "undo"}));
    assert!(scheduler.after_command(solo.moment(), || solo.job()).is_none());
    assert!(job.ticket().is_stale() && job.run(&mut Memory::default(), || false).is_none());
}

#[test]
fn games_that_left_the_board_unstored_are_stored_when_they_can_be() {
    let store = Shared::default();
    let mut page = Page::new(&store);
    page.join(0, 1);
    store.0.borrow_mut().is_full = true;
    page.send(json!({"type": "resign"}));
    page.send(json!({"type": "undo"}));
    page.join(2, 2);
    page.send(new_game(2, false, &[None, None]));
    store.0.borrow_mut().is_full = false;
    page.hello();
    assert_eq!(store.records(), ["3+ 1(4)2 I", "3+ 1(4)2 3(5)3"]);
}

#[test]
fn an_undo_in_one_tab_leaves_another_its_place() {
    let store = Shared::default();
    let mut page = Page::new(&store);
    page.join(0, 1);
    Page::new(&store).send(json!({"type": "undo"}));
    page.reload();
    assert_eq!([page.lines(), Page::new(&store).lines()], [1, 0]);
}
