use sprouts_rules::*;

use crate::paper::Paper;

#[test]
fn earlier_pictures_are_judged_as_if_each_were_read_from_its_coordinates() {
    let mut verdicts = [0, 0];
    for seed in 0..20 {
        let (mut variations, mut dice) = (Variations::standard(2 + seed % 6), Dice::new(seed as u64));
        (variations.start_lines, variations.new_lines) = [(3, 3), (4, 3), (4, 4), (4, 4), (3, 3)][seed % 5];
        (variations.brussels, variations.crossing) = (seed % 5 == 3, seed % 5 == 4);
        let mut paper = Paper::scattered(variations, &mut dice);
        let (mut positions, mut others) = (vec![paper.position.clone()], Vec::new());
        while let Some(next) = paper.position.sample_move(&mut dice) {
            let ends = |made: &Move| (made.from().spot, made.to().spot);
            let alike = paper.position.moves().filter(|other| ends(other) == ends(&next)).take(6);
            others.extend(alike.map(|other| paper.position.after(&other).unwrap()));
            paper.route(&next);
            positions.push(paper.position.clone());
        }
        assert!(paper.picture.shows_each(positions.iter().rev()), "seed {seed}");
        for other in others {
            let is_shown = paper.picture.rubbed_back_to(other.moves_played()).shows(&other);
            assert_eq!(
                paper.picture.shows_each([&paper.position, &other].into_iter()),
                is_shown,
                "seed {seed}"
            );
            verdicts[usize::from(is_shown)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}
