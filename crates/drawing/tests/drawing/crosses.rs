//! Brussels Sprouts on the sheet.

use sprouts_drawing::*;
use sprouts_rules::*;

use crate::paper::{At, Paper, by_hand};

fn brussels(crosses: usize) -> Variations {
    let mut variations = Variations::standard(crosses);
    variations.brussels = true;
    variations
}

/// Crosses 1 and 2, with arms about 55 long.
fn two_crosses() -> Paper {
    Paper::under(brussels(2), &[(250.0, 500.0), (750.0, 500.0)])
}

fn arms(paper: &Paper) -> Vec<usize> {
    paper.picture.arms().iter().map(Vec::len).collect()
}

fn fault(paper: &Paper, number: usize, corners: &[At]) -> Fault {
    paper.judge(number, &by_hand(corners)).unwrap_err().fault
}

#[test]
fn a_line_from_tip_to_tip_takes_those_arms_and_gets_a_bar() {
    let mut paper = two_crosses();
    paper.draw(1, &[(304.0, 500.0), (696.0, 500.0)], (500.0, 500.0));
    assert_eq!(arms(&paper), [3, 3, 2]);
    let bar = &paper.picture.arms()[2];
    assert!(
        bar.iter().all(|tip| (tip[0] - 500_000).abs() < 2_000 && (tip[1] - 500_000).abs() > 50_000),
        "{bar:?}"
    );
    assert!(paper.picture.arms()[0].iter().all(|tip| tip[0] < 252_000));
}

#[test]
fn the_arm_that_is_touched_counts_though_the_line_turns_away_at_once() {
    let mut paper = two_crosses();
    paper.draw(1, &[(304.0, 500.0), (696.0, 500.0)], (500.0, 500.0));
    let shut_in = |corners: &[At]| {
        let after = paper.position.after(paper.judge(1, &by_hand(corners)).unwrap().made()).unwrap();
        after.regions().iter().map(|region| region.corners().count()).min().unwrap()
    };
    // From the top arm to the top of the bar nothing is shut in. From the left arm, the top one is.
    assert_eq!(shut_in(&[(250.0, 446.0), (330.0, 440.0), (480.0, 400.0), (500.0, 446.0)]), 7);
    assert_eq!(shut_in(&[(196.0, 500.0), (190.0, 380.0), (480.0, 380.0), (500.0, 446.0)]), 2);
}

#[test]
fn strokes_that_miss_a_free_arm_are_refused() {
    let mut paper = two_crosses();
    let out_and_back = [(304.0, 500.0), (420.0, 470.0), (420.0, 530.0), (306.0, 506.0)];
    assert_eq!(fault(&paper, 1, &out_and_back), Fault::NoEnd);
    let through_an_arm =
        [(304.0, 500.0), (600.0, 475.0), (900.0, 475.0), (900.0, 200.0), (250.0, 200.0), (250.0, 446.0)];
    assert_eq!(fault(&paper, 1, &through_an_arm), Fault::ThroughSpot);

    paper.draw(1, &[(304.0, 500.0), (696.0, 500.0)], (500.0, 500.0));
    paper.draw(3, &[(500.0, 446.0), (500.0, 300.0), (750.0, 300.0), (750.0, 446.0)], (620.0, 300.0));
    assert_eq!(fault(&paper, 1, &[(250.0, 446.0), (350.0, 380.0), (490.0, 490.0)]), Fault::NoArm);
}

#[test]
fn lines_that_meet_a_cross_in_the_wrong_order_show_no_position() {
    let mut paper = two_crosses();
    paper.draw(1, &[(304.0, 500.0), (696.0, 500.0)], (500.0, 500.0));
    paper.draw(1, &[(250.0, 446.0), (250.0, 300.0), (500.0, 300.0), (500.0, 446.0)], (370.0, 300.0));
    for arms in (0..5).flat_map(|from| (0..5).map(move |to| [from, to])) {
        let mut lines = paper.picture.lines().to_vec();
        let is_true = std::mem::replace(&mut lines[1].arms, arms) == arms;
        let Paper { picture, position } = &paper;
        let changed = Picture::new(picture.rules(), picture.sheet(), picture.spots()[..2].to_vec(), lines);
        assert_eq!(changed.is_ok_and(|changed| changed.shows(position)), is_true, "{arms:?}");
    }
}

#[test]
fn random_games_are_drawn_and_can_be_traced_by_hand() {
    let mut dice = Dice::new(11);
    for crosses in (1..=4).cycle().take(16) {
        let Paper { mut position, mut picture } = Paper::scattered(brussels(crosses), &mut dice);
        while let Some(next) = position.sample_move(&mut dice) {
            let draft = picture.route(&position, &next).unwrap();
            let before = draft.making_way().last().unwrap_or(&picture);
            let stroke = Stroke::new(next.from().spot, draft.line().path.to_vec(), 20_000, 8_000);
            let traced = position.after(before.judge(&position, &stroke).unwrap().made()).unwrap();
            picture = picture.after(&position, &next).unwrap();
            position.play(&next).unwrap();
            assert!(picture.shows(&position));
            assert_eq!(traced.shape(), position.shape());
            assert!(
                position
                    .spots()
                    .map(|spot| usize::from(position.lives(spot)))
                    .eq(picture.arms().iter().map(Vec::len))
            );
        }
        // What the lesson has a pupil count.
        let faces = picture.faces();
        assert_eq!(picture.spots().len() + faces.len(), 2 * picture.lines().len() + 2);
        assert!(
            faces.len() == 4 * crosses
                && faces.iter().all(|(walks, arms)| walks.len() == 1 && arms.len() == 1)
        );
    }
}
