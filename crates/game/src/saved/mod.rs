//! A game as a file. `docs/formats.md` describes it. Spots and players count from 1 there.

mod polyline;
mod steps;

use serde::{Deserialize, Serialize};
use sprouts_drawing::{Picture, Point, Sheet};
use sprouts_rules::{Position, Record, Rules};

use crate::history::{self, History, Node, Step};
use crate::outcome::Standing;
use crate::seat::Seat;
use crate::{Game, OpenError, envelope};
pub(crate) use steps::SavedMove;
use steps::SavedStep;

const FORMAT: &str = "sprouts-game";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedGame {
    id: String,
    rules: Rules,
    seats: Vec<Seat>,
    first: usize,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    event: String,
    sheet: [i32; 2],
    spots: Vec<Point>,
    steps: Vec<SavedStep>,
    done: Node,
    /// Each is the last step unless it is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tip: Option<Node>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    main: Option<Node>,
}

impl Game {
    /// The game as a versioned file, with every picture in its history.
    pub fn save(&self) -> String {
        envelope::seal(
            FORMAT,
            VERSION,
            &SavedGame { steps: self.saved_steps(0).collect(), ..SavedGame::without_steps(self) },
        )
    }

    fn saved_steps(&self, skipped: usize) -> impl Iterator<Item = SavedStep> {
        let steps = self.history.steps.iter().zip(1..).skip(skipped);
        steps.map(|(step, node)| SavedStep::of(step, node, self.picture_at(step.after)))
    }

    /// A text for each step but the first few, for [`SavedGame::with_steps`].
    pub(crate) fn save_steps_after(&self, skipped: usize) -> Vec<String> {
        self.saved_steps(skipped)
            .map(|step| serde_json::to_string(&step).expect("steps have only string keys"))
            .collect()
    }

    /// Reads what [`save`](Self::save) wrote, checking every move and that every picture shows its position.
    pub fn open(text: &str) -> Result<Self, OpenError> {
        SavedGame::open(text)?.restore().map_err(OpenError::Damaged)
    }
}

/// The game proper of a saved game, and its seats in the order that they move. The pictures are not looked at.
pub(crate) fn skim(text: &str) -> Result<(Record, Vec<Seat>), OpenError> {
    let mut saved = SavedGame::open(text)?;
    let (mut node, mut actions) = (saved.main.unwrap_or(saved.steps.len()), Vec::new());
    while node > 0 {
        actions.push(saved.steps[node - 1].action());
        node = saved.steps[node - 1].after(node).map_err(OpenError::Damaged)?;
    }
    let record =
        history::record(saved.rules, &saved.seats, saved.first - 1, &saved.event, actions.iter().rev());
    saved.seats.rotate_left(saved.first - 1);
    Ok((record.map_err(|error| OpenError::Damaged(error.to_string()))?, saved.seats))
}

impl SavedGame {
    pub(crate) fn without_steps(game: &Game) -> Self {
        let History { steps, here, tip, main } = &game.history;
        let unless_last = |node: &Node| Some(*node).filter(|&node| node != steps.len());
        Self {
            id: game.id(),
            rules: game.rules(),
            seats: game.seats.clone(),
            first: game.first + 1,
            event: game.event.clone(),
            sheet: game.start.sheet().size(),
            spots: game.start.spots().to_vec(),
            steps: Vec::new(),
            done: *here,
            tip: unless_last(tip),
            main: unless_last(main),
        }
    }

    pub(crate) fn with_steps(self, steps: &[String]) -> Result<Game, OpenError> {
        let steps = steps.iter().map(|step| serde_json::from_str(step)).collect::<Result<_, _>>();
        let steps = steps.map_err(|error| OpenError::Damaged(error.to_string()))?;
        Self::checked(Self { steps, ..self })?.restore().map_err(OpenError::Damaged)
    }

    fn open(text: &str) -> Result<Self, OpenError> {
        Self::checked(envelope::open(FORMAT, VERSION, text)?)
    }

    /// Checks all that can be checked without playing.
    fn checked(saved: Self) -> Result<Self, OpenError> {
        let (players, steps) = (saved.rules.players, saved.steps.len());
        let fault = if saved.seats.len() != players || !(1..=players).contains(&saved.first) {
            format!("\"seats\" and \"first\" do not fit {players} players")
        } else if steps > History::MAX_STEPS {
            format!("it has {steps} steps, and a game has at most {}", History::MAX_STEPS)
        } else if saved.tip.max(saved.main).max(Some(saved.done)) > Some(steps) {
            format!("\"done\", \"tip\" or \"main\" is past the last of its {steps} steps")
        } else {
            let seats = saved.seats.into_iter().map(Seat::checked).collect::<Result<_, _>>();
            let event = Record::new(saved.rules).with_names(&[], &saved.event).event().into();
            return Ok(Self { seats: seats.map_err(OpenError::Damaged)?, event, ..saved });
        };
        Err(OpenError::Damaged(fault))
    }

    fn restore(self) -> Result<Game, String> {
        let Self { id, rules, seats, first, event, sheet, spots, steps, done, tip, main } = self;
        let id = u64::from_str_radix(&id, 16).map_err(|_| "\"id\" is not 16 hexadecimal digits")?;
        let sheet = Sheet::sized(sheet).ok_or("\"sheet\" is not a size that a sheet can have")?;
        let start = Picture::new(rules, sheet, spots, Vec::new()).map_err(|error| error.to_string())?;
        let mut game = Game { event, ..Game::new(id, seats, first - 1, start) };
        let mut moments = vec![(Position::start(rules), Standing::new(rules, game.first))];
        for (step, node) in steps.iter().zip(1..) {
            let after = step.after(node)?;
            let (mut position, mut standing) = moments[after].clone();
            let picture = step.restore(game.picture_at(after), &mut position, &mut standing);
            let picture = picture.map_err(|why| format!("step {node}: {why}"))?;
            game.history.steps.push(Step { after, action: step.action(), picture });
            moments.push((position, standing));
        }
        let history = &mut game.history;
        history.main = main.unwrap_or(steps.len());
        (history.main, history.tip) = (history.end_of(history.main), tip.unwrap_or(steps.len()));
        history.go_to(done);
        Ok(game)
    }
}
