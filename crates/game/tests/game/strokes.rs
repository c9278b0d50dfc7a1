//! The lines that the engine draws for a hand, and the regions that the page fills.

use serde_json::{Value, json};

use crate::{join, position, seek_move, send, solo, view};

fn point(value: &Value) -> [i64; 2] {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn a_loop_that_is_asked_for_is_empty_and_of_a_good_size_in_any_direction() {
    for [dx, dy] in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
        let mut solo = solo(3, false, &[None, None]);
        let shown = view(&mut solo);
        let ([x, y], radius) = (point(&shown["spots"][0]["at"]), shown["spot_radius"].as_i64().unwrap());
        let towards = [x + 8 * radius * dx, y + 8 * radius * dy];
        let command =
            json!({"type": "loop", "spot": 0, "towards": towards, "reach": 3 * radius, "radius": radius});
        let proposal = send(&mut solo, command)["view"]["proposal"].take();
        let gaps = proposal["path"]
            .as_array()
            .unwrap()
            .iter()
            .map(point)
            .map(|[a, b]| (a - x).abs().max((b - y).abs()));
        assert!(gaps.max().unwrap() > 5 * radius && proposal["picked"] == false);
        let faces = send(&mut solo, json!({"type": "confirm", "at": null}))["view"]["faces"].take();
        assert_eq!(faces[1]["live"], json!([0, 3]));
    }
}

#[test]
fn a_loop_on_a_dot_that_cannot_take_one_is_refused() {
    let mut solo = solo(1, false, &[None, None]);
    join(&mut solo, 0, 0);
    let ask = |spot| json!({"type": "loop", "spot": spot, "towards": [i32::MAX, 0], "reach": 9_000, "radius": 3_000});
    assert_eq!(send(&mut solo, ask(0))["message"]["code"], "loop_needs_two");
    assert_eq!(send(&mut solo, ask(7))["type"], "refused");
}

#[test]
fn an_example_joins_its_dots_and_changes_nothing() {
    let mut solo = solo(3, false, &[None, None]);
    let before = view(&mut solo);
    let path = send(&mut solo, json!({"type": "example", "from": 0, "to": 2}))["path"].take();
    let ends = [path.as_array().unwrap().first(), path.as_array().unwrap().last()];
    assert_eq!(ends, [0, 2].map(|spot| Some(&before["spots"][spot]["at"])));
    assert_eq!(view(&mut solo), before);
}

#[test]
fn the_faces_use_each_side_of_each_line_once_and_agree_with_the_rules() {
    let mut solo = solo(5, false, &[None, None]);
    while seek_move(&mut solo, |_| true) {
        let (faces, position) = (view(&mut solo)["faces"].take(), position(&mut solo));
        let part =
            |name: &str| json!(faces.as_array().unwrap().iter().map(|face| &face[name]).collect::<Vec<_>>());
        let mut darts =
            serde_json::from_value::<Vec<Vec<Vec<usize>>>>(part("walks")).unwrap().concat().concat();
        darts.sort_unstable();
        assert_eq!(darts, Vec::from_iter(0..4 * position.moves_played()));
        let live: Vec<Vec<usize>> = serde_json::from_value(part("live")).unwrap();
        for (a, b) in
            position.spots().flat_map(|a| position.spots().filter(move |&b| b != a).map(move |b| (a, b)))
        {
            let share_a_face = live.iter().any(|face| face.contains(&a.index()) && face.contains(&b.index()));
            assert_eq!(share_a_face, position.reach(a).contains(&b));
        }
    }
    assert!(position(&mut solo).moves_played() >= 10);
}
