//! What the analysis has found so far, as the page shows it.

use serde::{Deserialize, Serialize};
use sprouts_drawing::Point;
use sprouts_rules::{Move, Position};

use super::analyst::{Analyst, Land, Wishes};
use crate::history::{Action, Node};
use crate::oracle::{self, Oracle, Solvers};
use crate::saved::SavedMove;
use crate::seat::YOU;
use crate::{Game, words};

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Findings {
    verdict: String,
    reason: String,
    /// The reason in terms of nimbers, once they are known.
    nim_sum: Option<String>,
    /// Who has a proved win at each node.
    winners: Vec<Option<usize>>,
    /// The nodes of the moves and resignations that threw a win away.
    mistakes: Vec<Node>,
    lands: Vec<LandView>,
    has_nimbers: bool,
    /// The first of the listed moves, winning ones first.
    options: Vec<OptionView>,
    /// How many of all the listed moves win, are unknown, and lose.
    tally: [usize; 3],
    /// How many distinct moves there are, in digits, as that can be too many for a number.
    distinct: String,
    is_cut_short: bool,
    pub(crate) is_working: bool,
    /// Whether it has come to rest with questions open.
    could_go_on: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct LandView {
    text: String,
    lives: usize,
    nimber: Option<usize>,
    outline: String,
    label: Point,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
struct OptionView {
    made: SavedMove,
    notation: String,
    description: String,
    wins: Option<bool>,
    /// It is the next move of the line that is being studied, or stands for it.
    was_played: bool,
}

impl LandView {
    fn of(Land { lands, patch, nimber }: &Land) -> Self {
        Self {
            text: lands.to_string(),
            lives: lands.lives(),
            nimber: *nimber,
            outline: patch.outline.clone(),
            label: patch.label,
        }
    }

    /// The lands on the board, perhaps with their nimbers, for a position so small that this takes no time.
    pub(crate) fn solved(game: &Game, with_nimbers: bool) -> Vec<Self> {
        let mut solvers = Solvers::new(Vec::new(), 8 << 20);
        let mut oracle = Oracle::new(&mut solvers, false, &|| false);
        oracle.work_left = u64::MAX;
        Land::all(game)
            .into_iter()
            .map(|land| {
                Self::of(&Land {
                    nimber: oracle.nimber(&land.lands, u64::MAX).filter(|_| with_nimbers),
                    ..land
                })
            })
            .collect()
    }
}

impl Analyst {
    pub(crate) fn findings(&self, wishes: Wishes) -> Findings {
        let (game, values) = (&self.game, &self.values);
        let (position, is_lost) =
            (&values.positions[game.history.here], values.wins[game.history.here] == Some(false));
        let winner = |(position, wins): (&Position, &Option<bool>)| {
            Some((game.first + position.moves_played() + usize::from(!(*wins)?)) % 2)
        };
        let winners: Vec<Option<usize>> = values.positions.iter().zip(&values.wins).map(winner).collect();

        let mut sorts = [Some(true), None, Some(false)].map(|wins| (wins, Vec::new()));
        for (made, wins) in &self.options.listed {
            let wins = if is_lost { Some(false) } else { *wins };
            sorts.iter_mut().filter(|sort| sort.0 == wins).for_each(|sort| sort.1.push(made));
        }
        let shown =
            sorts.iter().flat_map(|(wins, moves)| moves.iter().map(|made| (*made, *wins))).take(wishes.shown);
        let played = game.history.ahead().find_map(|node| match &game.history.steps[node - 1].action {
            Action::Move { made, wording, .. } => Some((made, wording)),
            _ => None,
        });
        let shape = |made: &Move| position.after(made).ok().map(|after| after.shape());
        let played_shape = played.and_then(|(made, _)| shape(made));
        let options = shown.map(|(made, wins)| {
            let played = played
                .filter(|(own, _)| if wishes.lists_all { *own == made } else { shape(made) == played_shape });
            let made = match played {
                Some((own, _)) => own.clone(),
                None if wishes.lists_all => made.clone(),
                None => game.picture().handiest(position, made),
            };
            let wording = played.map(|(_, wording)| wording.clone()).filter(|wording| !wording.is_empty());
            let notation = wording.unwrap_or_else(|| position.notation(&made).unwrap_or_default());
            OptionView {
                description: words::option(&made, &notation),
                notation,
                made: SavedMove::of(&made),
                wins,
                was_played: played.is_some(),
            }
        });
        let is_working = self.has_questions() && self.spent < wishes.work;
        let (verdict, reason) = self.verdict(position, winners[game.history.here], is_working);
        let gave_up = |node: Node| matches!(game.history.steps[node - 1].action, Action::Resign(player) if winners[node] == Some(player));
        let nimbers: Option<Vec<usize>> = self.lands.iter().map(|land| land.nimber).collect();
        Findings {
            verdict,
            reason,
            nim_sum: nimbers.filter(|nimbers| !nimbers.is_empty()).map(|nimbers| words::nim_sum(&nimbers)),
            mistakes: (1..values.wins.len())
                .filter(|&node| values.is_mistake(node) || gave_up(node))
                .collect(),
            winners,
            lands: self.lands.iter().map(LandView::of).collect(),
            has_nimbers: oracle::has_nimbers(position),
            options: options.collect(),
            tally: [0, 1, 2].map(|sort| sorts[sort].1.len()),
            distinct: position.count_moves().to_string(),
            is_cut_short: self.options.is_cut_short,
            is_working,
            could_go_on: self.has_questions() && !is_working,
        }
    }

    /// Who wins, and how that is known.
    fn verdict(&self, position: &Position, winner: Option<usize>, is_working: bool) -> (String, String) {
        let (rules, names) = (position.rules(), self.game.names());
        if let Some(outcome) = self.game.outcome().filter(|_| position.ending().is_some()) {
            let (headline, reason) = words::result(&self.game.standing(), position, &outcome, &names);
            let last = self.game.standing().mover(position.moves_played() + rules.players - 1);
            return (headline, words::count(position, &names, last).unwrap_or(reason));
        }
        let Some(winner) = winner else {
            let reason = match words::forecast(rules) {
                Some(forecast) => return ("The rules settle it".into(), forecast),
                None if rules.players > 2 => "With three or more players, it depends on who helps whom.",
                None if oracle::solvable(position).is_none() => {
                    "The solver does not apply while the move limit can be reached."
                }
                None if is_working => "The solver is working on it.",
                None => "The solver has found no proof so far.",
            };
            return ("Who wins is unknown".into(), reason.into());
        };
        let mover = words::object(&names[self.game.standing().mover(position.moves_played())]);
        let reason = words::forecast(rules)
            .unwrap_or_else(|| format!("Proved, for best play from here with {mover} to move."));
        (format!("{} {} a win", names[winner], if names[winner] == YOU { "have" } else { "has" }), reason)
    }
}
