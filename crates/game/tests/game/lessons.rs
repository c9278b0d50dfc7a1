//! Every claim of a lesson, and every puzzle, against the solver.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sprouts_rules::{Move, Position, Record, Spot};
use sprouts_solver::{Effort, Solver};

pub(crate) const LESSONS: &str = include_str!("../../data/lessons.json");
pub(crate) const PUZZLES: &str = include_str!("../../data/puzzles.tsv");

pub(crate) struct Judge([Solver; 2]);

impl Judge {
    pub(crate) fn new() -> Self {
        Self([Solver::new(1 << 30, 1), Solver::misere(64 << 20, 1).with_tree_lives(5)])
    }

    pub(crate) fn wins(&mut self, position: &Position) -> bool {
        self.0[usize::from(position.rules().misere)]
            .wins(&position.lands().unwrap(), Effort::unlimited())
            .unwrap()
    }

    fn winning_moves(&mut self, position: &Position) -> Vec<Move> {
        position.moves().filter(|next| !self.wins(&position.after(next).unwrap())).collect()
    }

    pub(crate) fn nimber(&mut self, lands: &sprouts_rules::Lands) -> usize {
        self.0[0].nimber(lands, Effort::unlimited()).unwrap()
    }

    /// What a lesson can claim about a position.
    fn fact(&mut self, position: &Position, name: &str) -> Value {
        let (wins, winning) = (self.wins(position), self.winning_moves(position));
        let after = |next: &Move| position.after(next).unwrap();
        let strands = |next: &Move| stranded(&after(next)) > stranded(position);
        let ends = |next: &Move| [next.from(), next.to()].map(|corner| corner.spot.number());
        let kinds = |wanted: bool| {
            let moves = position
                .unlike_moves()
                .filter(|next| winning.iter().any(|won| after(won).shape() == after(next).shape()) == wanted);
            moves.map(|next| position.notation(&next).unwrap()).collect::<BTreeSet<_>>()
        };
        match name {
            "winner" => {
                json!(if wins == position.moves_played().is_multiple_of(2) { "First" } else { "Second" })
            }
            "mover" => json!(if wins { "Wins" } else { "Loses" }),
            "played" => json!(position.moves_played()),
            "moves" => json!(position.moves().count()),
            "lives" => json!(position.total_lives()),
            "lives_of" => position.spots().map(|spot| position.lives(spot)).collect(),
            "lives_after_any_move" => json!(lives_after(position, 1)),
            "lives_after_4_moves" => Vec::from_iter(lives_after(position, 4))
                .try_into()
                .map(|[only]: [usize; 1]| json!(only))
                .unwrap(),
            "stranded" => json!(stranded(position)),
            "regions" => json!(position.regions().len()),
            "lands" => json!(position.lands().unwrap().len()),
            "reach_of_2" => position.reach(Spot::at(1)).iter().map(|spot| spot.number()).collect(),
            "apart" => {
                let pairs = position.spots().flat_map(|a| position.spots().map(move |b| (a, b)));
                json!(
                    pairs
                        .filter(|(a, b)| a < b && !position.reach(*a).contains(b))
                        .map(|(a, b)| [a.number(), b.number()])
                        .collect::<Vec<_>>()
                )
            }
            "longest" => json!(longest(position)),
            "stranding_moves" => json!(position.moves().filter(strands).count()),
            "longest_after_stranding" => {
                json!(position.moves().filter(strands).map(|next| longest(&after(&next))).max())
            }
            "positions_after_joining" => {
                json!(position.moves().filter(|next| ends(next)[0] != ends(next)[1]).count())
            }
            "winning_moves" => json!(winning.len()),
            "winning_moves_strand" => json!(winning.iter().all(strands)),
            "winning_moves_end_the_game" => json!(winning.iter().all(
                |next| after(next).ending().is_some() && stranded(&after(next)) == 2 + stranded(position)
            )),
            "winning_ends" => json!(winning.iter().map(ends).collect::<BTreeSet<_>>()),
            "winning_ends_can_lose" => {
                json!(winning.iter().all(|won| {
                    position.moves().any(|next| ends(&next) == ends(won) && !winning.contains(&next))
                }))
            }
            "winning_first_moves" => json!(kinds(true)),
            "losing_first_moves" => json!(kinds(false)),
            "nimber" => json!(self.nimber(&position.lands().unwrap())),
            "child_nimbers" => json!(
                position
                    .moves()
                    .map(|next| self.nimber(&after(&next).lands().unwrap()))
                    .collect::<BTreeSet<_>>()
            ),
            "nimbers" => {
                let mut nimbers: Vec<usize> =
                    position.placed_lands().iter().map(|(land, _)| self.nimber(land)).collect();
                nimbers.sort_unstable();
                json!(nimbers)
            }
            "winning_lands" => {
                let is_won_in = |corner| {
                    winning.iter().any(|won| position.region_at(won.from()) == position.region_at(corner))
                };
                let lands = position
                    .placed_lands()
                    .into_iter()
                    .filter(|(_, corners)| corners.iter().copied().any(is_won_in));
                lands.map(|(land, _)| self.nimber(&land)).collect()
            }
            _ => panic!("no fact is called {name}"),
        }
    }
}

fn stranded(position: &Position) -> usize {
    position.spots().filter(|&spot| position.lives(spot) > 0 && position.reach(spot).is_empty()).count()
}

fn children(position: &Position) -> impl Iterator<Item = Position> {
    position.unlike_moves().map(|next| position.after(&next).unwrap())
}

fn longest(position: &Position) -> usize {
    let mut level = vec![position.clone()];
    loop {
        let mut shapes = std::collections::HashSet::new();
        let next: Vec<Position> =
            level.iter().flat_map(children).filter(|child| shapes.insert(child.shape())).collect();
        if next.is_empty() {
            return level[0].moves_played();
        }
        level = next;
    }
}

fn lives_after(position: &Position, moves: usize) -> BTreeSet<usize> {
    match moves {
        0 => [position.total_lives()].into(),
        _ => children(position).flat_map(|child| lives_after(&child, moves - 1)).collect(),
    }
}

#[test]
fn every_claim_of_a_lesson_holds() {
    let (lessons, mut judge, mut checked) =
        (serde_json::from_str::<Vec<Value>>(LESSONS).unwrap(), Judge::new(), 0);
    for card in lessons.iter().flat_map(|lesson| lesson["cards"].as_array().unwrap()) {
        let record: Record = card["record"].as_str().unwrap().parse().unwrap();
        let (position, ask) = (record.position(), &card["task"]["ask"]);
        for (name, claim) in card["claims"].as_object().into_iter().flatten() {
            assert_eq!(&judge.fact(position, name), claim, "{name} in {card}");
            checked += 1;
        }
        if let Some(options) = ask["options"].as_array() {
            let name = card["answer"].as_str().unwrap();
            let fact = judge.fact(position, name);
            let truths: Vec<Value> = match fact {
                Value::Array(dots) => dots.iter().map(|dot| json!({"dot": dot})).collect(),
                Value::String(word) => vec![word.to_lowercase().into()],
                number => vec![number],
            };
            let right: Vec<usize> =
                (0..options.len()).filter(|&option| truths.contains(&options[option])).collect();
            assert_eq!(json!(right), json!([ask["right"]]), "{card}");
        }
        if card["task"] == "find_win" || card["task"] == "beat" {
            assert!(!judge.winning_moves(position).is_empty(), "{card}");
        }
    }
    assert!(lessons.len() == 8 && checked > 40, "{checked}");
}

#[test]
fn every_puzzle_has_few_winning_moves_that_show_its_idea_and_no_two_are_alike() {
    let (mut judge, mut seen) = (Judge::new(), std::collections::HashSet::new());
    for row in PUZZLES.lines().skip(1) {
        let [_, idea, record, lives, winning, moves] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let record: Record = record.parse().unwrap();
        let position = record.position();
        let (won, lands) = (judge.winning_moves(position), position.lands().unwrap());
        let counts = [won.len(), position.moves().count(), lands.lives()];
        assert_eq!(counts.map(|count| count.to_string()), [winning, moves, lives], "{row}");
        let shows = |idea: &str, next: &Move| {
            let after = position.after(next).unwrap();
            let left = after.lands().unwrap();
            let mut odd = std::collections::HashSet::new();
            for land in left.apart().map(|land| land.census()) {
                if !odd.remove(&land) {
                    odd.insert(land);
                }
            }
            match idea {
                "mirror" => !position.rules().misere && left.lives() > 0 && odd.is_empty(),
                "shut_in" => stranded(&after) > stranded(position),
                "split" => left.len() > lands.len(),
                _ => true,
            }
        };
        let ideas = ["mirror", "shut_in", "split", "count"];
        assert_eq!(
            ideas.into_iter().find(|idea| won.iter().any(|next| shows(idea, next))),
            Some(idea),
            "{row}"
        );
        assert!(counts[0] > 0 && 2 * counts[0] <= counts[1], "{row}");
        assert!(seen.insert((position.rules().misere, lands.census())), "{row}");
    }
    let positions: std::collections::HashSet<_> = seen.into_iter().map(|(_, census)| census).collect();
    println!("{} different positions", positions.len());
    assert!(positions.len() >= 1_000);
}
