//! A whole game as it is stored.

use serde::{Deserialize, Serialize};
use sprouts_drawing::{Picture, Point, Sheet};
use sprouts_rules::{Note, Record, Rules};

use super::setup::SavedSetup;
use super::steps::{Parts, SavedStep};
use crate::formats::envelope;
use crate::formats::open_error::{Damage, OpenError, Unreadable};
use crate::model::{
    Cursor, Game, History, Level, MAX_NAME, Name, Node, Seat, Snapshot, Standing, Step, Thumbnail, names,
};

pub(crate) const FORMAT: &str = "sprouts-game";

/// In version 2 a side line can go on from the end of the main line. A reader of version 1 would take it for the game.
/// Version 3 has the level `beginner`, and version 4 a set-up, comments and marks.
/// Version 5 has Brussels Sprouts, and version 6 losses on time.
/// A game is written in the oldest version that can hold it.
const VERSION: u32 = 6;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedGame {
    id: String,
    rules: Rules,
    seats: Vec<Seat>,
    first: usize,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    event: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    out_of_time: Vec<usize>,
    sheet: [i32; 2],
    spots: Vec<Point>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    setup: Option<SavedSetup>,
    /// That of the start.
    #[serde(default, skip_serializing_if = "Note::is_empty")]
    note: Note,
    steps: Vec<SavedStep>,
    done: Node,
    /// Each is the last step unless it is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tip: Option<Node>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    main: Option<Node>,
}

/// What a list shows of a saved game.
pub(crate) struct Summary {
    pub(crate) id: String,
    pub(crate) event: String,
    pub(crate) names: Vec<Name>,
    pub(crate) end: Snapshot,
}

impl Game {
    /// The game as a versioned file, with the picture of every step in its history.
    pub fn save(&self) -> String {
        let version = if !self.out_of_time.is_empty() {
            6
        } else if self.rules().brussels {
            5
        } else if self.setup.is_some() || self.history.notes().any(Note::is_written) {
            4
        } else if self.seats.iter().any(|seat| seat.computer == Some(Level::Beginner)) {
            3
        } else {
            1 + u32::from(self.history.children(self.history.main).next().is_some())
        };
        let saved = SavedGame { steps: saved_steps(self, 0).collect(), ..SavedGame::without_steps(self) };
        envelope::seal(FORMAT, version, &saved)
    }

    /// Reads what [`save`](Self::save) wrote, checking every move and that every picture shows its position.
    pub fn open(text: &str) -> Result<Self, OpenError> {
        Ok(Self::read(text)?)
    }

    pub(crate) fn read(text: &str) -> Result<Self, Unreadable> {
        Ok(SavedGame::read(text)?.restore()?)
    }
}

fn saved_steps(game: &Game, skipped: usize) -> impl Iterator<Item = SavedStep> {
    let steps = game.history.steps.iter().zip(1..).skip(skipped);
    steps.map(|(step, node)| SavedStep::of(step, node, game.picture_at(step.after)))
}

/// Adds the first of `steps` to the game, with all after it that only add a line. Their pictures are parts of the last one, so
/// they are checked together. `stands` has how things stand at each node.
fn restore_run(game: &mut Game, stands: &mut Vec<Snapshot>, steps: &[SavedStep]) -> Result<(), Damage> {
    let first = stands.len();
    let after = steps[0].after(first)?;
    let (mut parts, mut stand) = (Parts::of(game.picture_at(after)), stands[after].clone());
    for (step, node) in steps.iter().zip(first..) {
        if node > first && !step.only_adds(stand.position.moves_played()) {
            break;
        }
        step.play(&mut stand).and_then(|()| step.draw(&mut parts)).map_err(|damage| damage.in_step(node))?;
        stands.push(stand.clone());
    }
    let last = parts.showing(&stands[first..], &game.start).map_err(|damage| damage.in_step(first))?;
    for (step, node) in steps.iter().zip(first..stands.len()) {
        let picture = last.rubbed_back_to(stands[node].position.moves_played());
        let restored = Step::new(if node == first { after } else { node - 1 }, step.action(), picture);
        game.history.steps.push(Step { note: step.note.clone(), ..restored });
    }
    Ok(())
}

impl SavedGame {
    pub(crate) fn without_steps(game: &Game) -> Self {
        let History { steps, main, left_at, start_note } = &game.history;
        let unless_last = |node: Node| Some(node).filter(|&node| node != steps.len());
        Self {
            id: game.id(),
            rules: game.rules(),
            seats: game.seats.clone(),
            first: game.first + 1,
            event: game.event.clone(),
            out_of_time: game.out_of_time.iter().map(|player| player + 1).collect(),
            sheet: game.start.sheet().size(),
            spots: game.start.spots().to_vec(),
            setup: SavedSetup::of(game.start.given()),
            note: start_note.clone(),
            steps: Vec::new(),
            done: left_at.here,
            tip: unless_last(left_at.tip),
            main: unless_last(*main),
        }
    }

    /// A text for each step but the first few, for [`with_steps`](Self::with_steps).
    pub(crate) fn steps_after(game: &Game, skipped: usize) -> Vec<String> {
        let text = |step| serde_json::to_string(&step).expect("steps have only string keys");
        saved_steps(game, skipped).map(text).collect()
    }

    pub(crate) fn with_steps(self, steps: &[String]) -> Result<Self, Damage> {
        let steps = steps.iter().map(|step| serde_json::from_str(step)).collect::<Result<_, _>>()?;
        Self { steps, ..self }.checked()
    }

    pub(crate) fn read(text: &str) -> Result<Self, Unreadable> {
        let (version, saved): (u32, Self) = envelope::open_versioned(FORMAT, VERSION, text)?;
        let mut saved = saved.checked()?;
        // In version 1 the main line goes on for as long as there are steps.
        for node in (1..=saved.steps.len()).filter(|_| version == 1) {
            if saved.main == Some(saved.steps[node - 1].after(node)?) {
                saved.main = Some(node);
            }
        }
        Ok(saved)
    }

    /// Checks all that can be checked without playing.
    fn checked(self) -> Result<Self, Damage> {
        let (players, steps) = (self.rules.players, self.steps.len());
        let are_players =
            self.out_of_time.iter().chain([&self.first]).all(|player| (1..=players).contains(player));
        if self.seats.len() != players || !are_players {
            return Err(Damage::BadSeats { players });
        } else if steps > History::MAX_STEPS {
            return Err(Damage::TooManySteps { steps, most: History::MAX_STEPS });
        } else if self.tip.max(self.main).max(Some(self.done)) > Some(steps) {
            return Err(Damage::PastLastStep { steps });
        }
        let seats = self.seats.into_iter().map(Seat::checked).collect::<Option<_>>();
        let event = Record::new(self.rules).with_names(&[], &self.event).event().into();
        Ok(Self { seats: seats.ok_or(Damage::BadName { most: MAX_NAME })?, event, ..self })
    }

    fn out_of_time(&self) -> Vec<usize> {
        self.out_of_time.iter().map(|player| player - 1).collect()
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.steps.is_empty() && self.setup.is_none()
    }

    /// The steps of the main line, in order.
    fn main_line(&self) -> Result<Vec<&SavedStep>, Damage> {
        let (mut node, mut steps) = (self.main.unwrap_or(self.steps.len()), Vec::new());
        while node > 0 {
            steps.push(&self.steps[node - 1]);
            node = self.steps[node - 1].after(node)?;
        }
        steps.reverse();
        Ok(steps)
    }

    /// The pictures are not looked at.
    pub(crate) fn summary(&self) -> Result<Summary, Damage> {
        let (id, event, end) = (self.id.clone(), self.event.clone(), self.end(self.start()?.1)?);
        Ok(Summary { id, event, names: names(&self.seats), end })
    }

    /// How things stand at the end of the main line.
    fn end(&self, mut stand: Snapshot) -> Result<Snapshot, Damage> {
        self.main_line()?.iter().try_for_each(|step| step.play(&mut stand))?;
        stand.standing.out_of_time = self.out_of_time();
        Ok(stand)
    }

    /// The end of the main line. Only that one picture is checked, so it is quicker than opening the game.
    pub(crate) fn thumbnail(&self) -> Result<Thumbnail, Damage> {
        let (start, origin) = self.start()?;
        let (mut parts, end) = (Parts::of(&start), [self.end(origin)?]);
        self.main_line()?.iter().try_for_each(|step| step.draw(&mut parts))?;
        Ok(Thumbnail::of(&parts.showing(&end, &start)?, &end[0].position, self.first - 1))
    }

    /// The picture and the position before the first move.
    fn start(&self) -> Result<(Picture, Snapshot), Damage> {
        let given = self.setup.as_ref().map(SavedSetup::given).transpose()?.unwrap_or_default();
        let sheet = Sheet::sized(self.sheet).ok_or(Damage::BadSheet)?;
        let picture = Picture::with_given(self.rules, sheet, self.spots.clone(), given, Vec::new())?;
        let position = picture.starting_position().ok_or(Damage::WrongPicture)?;
        Ok((picture, Snapshot { position, standing: Standing::new(self.rules, self.first - 1) }))
    }

    pub(crate) fn restore(self) -> Result<Game, Damage> {
        let (start, origin) = self.start()?;
        let out_of_time = self.out_of_time();
        let Self { id, seats, first, event, note, steps, done, tip, main, .. } = self;
        let id = u64::from_str_radix(&id, 16).map_err(|_| Damage::BadId)?;
        let mut game = Game { event, out_of_time, ..Game::new(id, seats, first - 1, start) };
        let mut stands = vec![origin];
        while stands.len() <= steps.len() {
            let first = stands.len();
            if restore_run(&mut game, &mut stands, &steps[first - 1..]).is_err() {
                // One step at a time, to name the one that is at fault.
                stands.truncate(first);
                for node in first..=steps.len() {
                    restore_run(&mut game, &mut stands, &steps[node - 1..node])?;
                }
            }
        }
        let history = &mut game.history;
        history.start_note = note;
        history.holds_its_comments().then_some(()).ok_or(Damage::LONG_COMMENTS)?;
        history.main = main.unwrap_or(steps.len());
        history.left_at = history.moved(Cursor::at(tip.unwrap_or(steps.len())), done);
        Ok(game)
    }
}
