//! Every claim of the lesson kit against the rules and the solver, and each of its pictures against its record.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};
use sprouts_drawing::{Line, Picture, Point, Sheet};
use sprouts_rules::{Dice, Lands, Position, Record, Rules, Shape, Variations};

use crate::lessons::Judge;

fn read(name: &str) -> Value {
    let path = format!("{}/../../web/page/kit/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

struct Kit {
    plans: Value,
    pictures: Value,
    judge: Judge,
}

impl Kit {
    fn new() -> Self {
        Self { plans: read("plans"), pictures: read("pictures"), judge: Judge::new() }
    }

    /// Every step, question and task.
    fn items(&self) -> Vec<Value> {
        let lists =
            |plan: &Value| ["steps", "questions", "tasks"].map(|list| plan[list].as_array().unwrap().clone());
        self.plans["plans"].as_array().unwrap().iter().flat_map(lists).flatten().collect()
    }

    /// The subject of a claim is a picture's name, or else a record.
    fn record(&self, subject: &str) -> Record {
        self.plans["pictures"][subject].as_str().unwrap_or(subject).parse().unwrap()
    }

    /// The picture from the very points that are printed.
    fn picture(&self, name: &str) -> Picture {
        let (record, drawn) = (self.record(name), &self.pictures[name]);
        let (rules, spots) = (record.position().rules(), points(&drawn["spots"]));
        let line = |(index, made): (usize, &sprouts_rules::Move)| {
            let path = points(&drawn["lines"][index]);
            let middle = path.iter().position(|&point| point == spots[rules.spots + index]).unwrap();
            let mut line = Line::new(made.from().spot, made.to().spot, path.into(), middle);
            line.arms = [made.from().slot, made.to().slot];
            line
        };
        let lines: Vec<Line> = record.moves().iter().enumerate().map(line).collect();
        assert_eq!(
            [lines.len(), rules.spots + lines.len()],
            [drawn["lines"].as_array().unwrap().len(), spots.len()]
        );
        Picture::new(rules, Sheet::shaped(1.4), spots[..rules.spots].to_vec(), lines).unwrap()
    }

    fn nimber(&mut self, position: &Position) -> usize {
        self.judge.nimber(&position.lands().unwrap())
    }

    fn options(&mut self, position: &Position) -> BTreeSet<usize> {
        position.unlike_moves().map(|next| self.nimber(&position.after(&next).unwrap())).collect()
    }

    /// The nimber of games side by side, from its options and so without the rule for sums.
    fn sum(&mut self, positions: &[Position]) -> usize {
        let texts = positions.iter().filter_map(Position::lands).filter(|lands| !lands.is_empty());
        let text = texts.map(|lands| lands.to_string()).collect::<Vec<_>>().join("+");
        let lands: Lands = format!("{text}!").parse().unwrap();
        mex(&lands.children(usize::MAX).unwrap().map(|child| self.judge.nimber(&child)).collect())
    }

    /// Several subjects get an answer each, but for their sum.
    fn answer(&mut self, question: &str, subject: &Value) -> Value {
        let position = |subject: &Value| self.record(subject.as_str().unwrap()).position().clone();
        match subject.as_array() {
            Some(all) if question == "sum" => json!(self.sum(&Vec::from_iter(all.iter().map(position)))),
            Some(all) => all.iter().map(|one| self.answer(question, one)).collect(),
            None => self.fact(question, &position(subject), subject.as_str().unwrap()),
        }
    }

    fn fact(&mut self, question: &str, position: &Position, name: &str) -> Value {
        let (played, lives) =
            (position.moves_played(), Vec::from_iter(position.spots().map(|spot| position.lives(spot))));
        let dots = |is_full: bool| (1..=lives.len()).filter(|dot| (lives[dot - 1] == 0) == is_full).collect();
        let lengths = || lengths(position, &mut HashMap::new());
        let ends = |next: &sprouts_rules::Move| [next.from(), next.to()].map(|end| end.spot.number());
        let is_over = position.ending().is_some();
        match question {
            "start" => json!(position.rules().spots),
            "played" => json!(played),
            "length" if is_over => json!(played),
            "dots" => json!(lives.len()),
            "lives" => json!(position.total_lives()),
            "lives_of" => json!(lives),
            "newest_lives" => json!(lives.last()),
            "full" => dots(true),
            "survivors" if is_over => dots(false),
            "lengths" => json!(lengths()),
            "shortest" => json!(lengths().first()),
            "longest" => json!(lengths().last()),
            "at_least" => json!(position.moves_left().start()),
            "at_most" => json!(position.moves_left().end()),
            "lines" => json!(2 * self.picture(name).lines().len()),
            "regions" => json!(self.picture(name).faces().len()),
            "euler" => json!(euler(&self.picture(name))),
            "nimber" => json!(self.nimber(position)),
            "options" => json!(self.options(position)),
            "last_line" if lengths() == BTreeSet::from([1]) => {
                let [only] =
                    Vec::from_iter(BTreeSet::from_iter(position.moves().map(|next| ends(&next))))[..]
                else {
                    panic!("{name} has several lines")
                };
                json!(only)
            }
            // Two dots between which any line wins.
            "winning_line" => {
                let moves =
                    position.moves().map(|next| (ends(&next), self.nimber(&position.after(&next).unwrap())));
                let moves = Vec::from_iter(moves);
                let is_sure =
                    |pair: &&[usize; 2]| moves.iter().all(|(other, left)| other != *pair || *left == 0);
                json!(moves.iter().map(|(pair, _)| pair).find(is_sure))
            }
            "winner" => {
                let is_brussels = position.rules().brussels;
                let wins = if is_brussels {
                    position.moves_left().end() % 2 == 1
                } else {
                    self.judge.wins(position)
                };
                json!({"code": if wins == played.is_multiple_of(2) { "first" } else { "second" }})
            }
            _ => panic!("{name} has no {question}"),
        }
    }

    /// Whether something that the kit says of all games holds in these, which are every position of one game each.
    fn holds(&mut self, law: &str, plain: &[Position], brussels: &[Position], dice: &mut Dice) -> bool {
        let (n, m, end) = (plain[0].rules().spots, plain.len() - 1, &plain[plain.len() - 1]);
        let survivors = end.spots().filter(|&spot| end.lives(spot) > 0).count();
        match law {
            "three_lines" => plain[0].spots().all(|spot| plain[0].lives(spot) == 3),
            "a_dot_a_move" => plain.iter().zip(n..).all(|(position, dots)| position.spots().len() == dots),
            "a_life_a_move" => {
                plain.windows(2).all(|pair| pair[0].total_lives() == pair[1].total_lives() + 1)
            }
            "longest" => {
                plain[0].total_lives() == 3 * n
                    && end.spots().last().map(|last| end.lives(last)) == Some(1)
                    && m < 3 * n
            }
            "shortest" => survivors == 3 * n - m && n + m >= 3 * survivors && m >= 2 * n,
            "parity" => end.rules().wins(0, (m - 1) % 2) == ((3 * n - survivors) % 2 == 1),
            "fixed_length" => brussels.len() - 1 == 5 * n - 2,
            "arms" | "euler" => {
                let mut position = brussels[0].clone();
                let mut picture = Picture::scatter(position.rules(), Sheet::shaped(1.0), dice);
                while let Some(next) = position.sample_move(dice) {
                    picture = picture.after(&position, &next).unwrap();
                    position.play(&next).unwrap();
                    let arms = Vec::from_iter(picture.faces().iter().map(|(_, arms)| arms.len()));
                    if arms.contains(&0) || arms.iter().sum::<usize>() != 4 * n {
                        return false;
                    }
                }
                picture.faces().len() == 4 * n && euler(&picture) == 2
            }
            "mex" => plain.iter().all(|position| {
                let nimber = self.nimber(position);
                nimber == mex(&self.options(position)) && (nimber != 0) == self.judge.wins(position)
            }),
            "sums" => {
                plain.windows(2).all(|pair| self.sum(pair) == self.nimber(&pair[0]) ^ self.nimber(&pair[1]))
            }
            _ => panic!("there is no law {law}"),
        }
    }
}

fn points(value: &Value) -> Vec<Point> {
    let coarse: Vec<Point> = serde_json::from_value(value.clone()).unwrap();
    coarse.into_iter().map(|point| point.map(|value| 1000 * value)).collect()
}

fn mex(options: &BTreeSet<usize>) -> usize {
    (0..).find(|nimber| !options.contains(nimber)).unwrap()
}

fn euler(picture: &Picture) -> usize {
    picture.spots().len() + picture.faces().len() - 2 * picture.lines().len()
}

/// Every number of moves that the game can go on for.
fn lengths(position: &Position, known: &mut HashMap<Shape, BTreeSet<usize>>) -> BTreeSet<usize> {
    if let Some(found) = known.get(&position.shape()) {
        return found.clone();
    }
    let later = position.unlike_moves().flat_map(|next| lengths(&position.after(&next).unwrap(), known));
    let mut found: BTreeSet<usize> = later.map(|length| length + 1).collect();
    found.extend(position.ending().map(|_| 0));
    known.insert(position.shape(), found.clone());
    found
}

fn random_game(spots: usize, brussels: bool, dice: &mut Dice) -> Vec<Position> {
    let mut variations = Variations::standard(spots);
    variations.brussels = brussels;
    let start = Position::start(Rules::new(variations).unwrap());
    std::iter::successors(Some(start), |last| last.after(&last.sample_move(dice)?).ok()).collect()
}

#[test]
fn every_claim_is_true() {
    let mut kit = Kit::new();
    let items = kit.items();
    let claims = Vec::from_iter(items.iter().filter_map(|item| item["claims"].as_object()).flatten());
    assert!(claims.len() > 40);
    for (name, claim) in claims {
        assert_eq!(kit.answer(claim[0].as_str().unwrap(), &claim[1]), claim[2], "{name}: {claim}");
    }
}

#[test]
fn every_law_holds_in_random_games() {
    let (mut kit, mut dice) = (Kit::new(), Dice::new(5));
    let items = kit.items();
    let laws = items.iter().filter_map(|item| item["laws"].as_array()).flatten();
    let laws: BTreeSet<&str> = laws.map(|law| law.as_str().unwrap()).collect();
    assert!(laws.len() > 10);
    for spots in (1..=4).cycle().take(24) {
        let [plain, brussels] = [false, true].map(|brussels| random_game(spots, brussels, &mut dice));
        for law in &laws {
            assert!(kit.holds(law, &plain, &brussels, &mut dice), "{law}");
        }
    }
}

#[test]
fn every_picture_shows_its_record() {
    let kit = Kit::new();
    for name in kit.plans["pictures"].as_object().unwrap().keys() {
        let picture = kit.picture(name);
        assert!(picture.shows(kit.record(name).position()), "{name}");
        let printed = kit.pictures[name]["arms"].as_array().into_iter().flatten().flat_map(points);
        let (printed, arms) = (Vec::from_iter(printed), picture.arms().concat());
        let is_near = |(a, b): (&Point, &Point)| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < 8_000;
        assert!(printed.len() == arms.len() && printed.iter().zip(&arms).all(is_near), "{name}");
    }
}
