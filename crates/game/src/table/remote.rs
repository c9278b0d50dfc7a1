//! A thought that is worked out where no memory is shared with the table, as in a browser's worker.
//!
//! The texts pass between two copies of one build, and are not a stable interface.

use serde::{Deserialize, Serialize};
use sprouts_drawing::Sheet;
use sprouts_rules::{Dice, Position, Rules};

use super::thought::{self, Idea, Topic};
use super::{Memory, Reply, Thought};
use crate::computer::{self, Choice, Verdict};
use crate::outcome::Standing;
use crate::saved::SavedMove;
use crate::study::{Analyst, Findings, Wishes};
use crate::{Game, Level};

#[derive(Serialize, Deserialize)]
enum Question {
    /// The drawing is left to the table, which has the picture.
    Turn {
        level: Level,
        rules: Rules,
        moves: Vec<SavedMove>,
        standing: Standing,
        seed: u64,
    },
    Study {
        revision: u64,
        game: String,
        wishes: Wishes,
    },
    Open {
        text: String,
        sheet: [i32; 2],
    },
}

#[derive(Serialize, Deserialize)]
enum Solution {
    Turn(SavedMove, Option<Verdict>),
    Study(Box<Findings>),
    Open(Result<String, String>),
    Solved(String),
}

fn text(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("messages have only string keys")
}

impl Thought {
    /// The thought as a text for [`Memory::answer`].
    pub fn question(&self) -> String {
        text(&match &self.topic {
            Topic::Turn(turn) => Question::Turn {
                level: turn.level,
                rules: turn.position.rules(),
                moves: turn.moves.iter().map(SavedMove::of).collect(),
                standing: turn.standing.clone(),
                seed: turn.seed,
            },
            Topic::Study { revision, game, wishes, .. } => {
                Question::Study { revision: *revision, game: game.save(), wishes: *wishes }
            }
            Topic::Open { parts, sheet } => Question::Open { text: parts.concat(), sheet: sheet.size() },
        })
    }

    /// What [`think`](Self::think) would give, from the answer to its [question](Self::question).
    pub fn conclude(self, answer: &str) -> Option<Reply> {
        let idea = match (self.topic, serde_json::from_str(answer).ok()?) {
            (Topic::Turn(turn), Solution::Turn(made, verdict)) => {
                turn.carry_out(Choice { made: made.made(), verdict })
            }
            (_, Solution::Study(findings)) => Idea::Findings(findings),
            (_, Solution::Open(saved)) => Idea::Opened(
                saved.and_then(|text| Game::open(&text).map(Box::new).map_err(|error| error.to_string())),
            ),
            (_, Solution::Solved(message)) => Idea::Solved(message),
            _ => return None,
        };
        Some(Reply { moment: self.moment, idea })
    }
}

impl Memory {
    /// Works out a thought's [question](Thought::question). One memory serves one table in this way.
    pub fn answer(&mut self, question: &str) -> Option<String> {
        Some(text(&match serde_json::from_str(question).ok()? {
            Question::Turn { level, rules, moves, standing, seed } => {
                let position = moves
                    .iter()
                    .try_fold(Position::start(rules), |position, next| position.after(&next.made()))
                    .ok()?;
                let choice = computer::choose(
                    level,
                    &position,
                    &standing,
                    &mut Dice::new(seed),
                    &mut self.solvers,
                    &|| false,
                )?;
                Solution::Turn(SavedMove::of(&choice.made), choice.verdict)
            }
            Question::Study { revision, game, wishes } => {
                let about = (revision, wishes.lists_all);
                let mut analyst = match self.analyst.take().filter(|(old, _)| *old == about) {
                    Some((_, analyst)) => analyst,
                    None => Box::new(Analyst::new(Game::open(&game).ok()?, wishes.lists_all)),
                };
                analyst.work(&mut self.solvers, wishes, &|| false);
                Solution::Study(Box::new(self.analyst.insert((about, analyst)).1.findings(wishes)))
            }
            Question::Open { text, sheet } => {
                match thought::open(&text, Sheet::sized(sheet)?, self, &|| false) {
                    Idea::Opened(game) => Solution::Open(game.map(|game| game.save())),
                    Idea::Solved(message) => Solution::Solved(message),
                    _ => return None,
                }
            }
        }))
    }
}
