//! A game as a club record, and a record as a game. A record's players count from the one who starts.

use sprouts_drawing::{Picture, RouteError, Sheet};
use sprouts_rules::{Act, Dice, IllegalMove, Position, Record};

use crate::model::{Action, CHECKED, Game, MAX_NAME, Name, Node, Seat, Step, names};

impl Game {
    /// The game without its side lines.
    pub fn record(&self) -> Record {
        self.record_at(self.history.main)
    }

    pub(crate) fn record_at(&self, node: Node) -> Record {
        of_actions(&self.origin(), &self.seats, self.first, &self.event, self.history.play_to(node))
            .map(|record| self.with_notes(record, node))
            .expect(CHECKED)
    }

    /// Draws a record, the same way every time. Once `stop` says so, it leaves out the rest.
    pub(crate) fn drawn(record: &Record, sheet: Sheet, stop: &dyn Fn() -> bool) -> Result<Self, RouteError> {
        let (mut position, first) = (record.position().origin(), first_seat(record));
        let start = Picture::lay_out(&position, sheet, &mut Dice::new(0))?.arranged_for(record.moves());
        let mut game = Self { event: record.event().into(), ..Self::new(0, seats(record), first, start) };
        for act in record.acts().take_while(|_| !stop()) {
            let (after, before) = (game.history.main, game.picture_at(game.history.main));
            let (action, picture) = match act {
                Act::Resign(player) => (Action::Resign((first + player) % game.seats.len()), before.clone()),
                Act::Move(made, wording) => {
                    let picture = before.after(&position, made)?;
                    position.play(made)?;
                    (Action::Move { made: made.clone(), verdict: None, wording: wording.into() }, picture)
                }
            };
            game.history.play(Step::new(after, action, picture));
        }
        game.take_notes(record, stop)?;
        Ok(game)
    }
}

/// The record of what was done at these seats.
fn of_actions<'a>(
    origin: &Position,
    seats: &[Seat],
    first: usize,
    event: &str,
    actions: impl Iterator<Item = &'a Action>,
) -> Result<Record, IllegalMove> {
    let mut record = Record::from_start(origin).with_names(&written_names(seats, first), event);
    for action in actions {
        match *action {
            Action::Move { ref made, ref wording, .. } => record.play_as(made, wording)?,
            Action::Resign(player) if player < seats.len() => {
                record.resign((player + seats.len() - first) % seats.len())?
            }
            Action::Resign(player) => return Err(IllegalMove::NotPlaying(player)),
            Action::Tidy => {}
        }
    }
    Ok(record)
}

/// The names in the order of play. Unnamed seats are left out only if a reader would give them the same names.
pub(super) fn written_names(seats: &[Seat], first: usize) -> Vec<String> {
    let is_plain = first == 0 && seats.iter().all(|seat| seat.computer.is_none());
    let written = |((seat, name), number): ((&Seat, Name), usize)| match name {
        _ if is_plain => seat.name.clone(),
        // Whoever reads it is someone else.
        Name::You => Name::Player { number }.to_string(),
        name => name.to_string(),
    };
    let mut written: Vec<String> = seats.iter().zip(names(seats)).zip(1..).map(written).collect();
    written.rotate_left(first);
    written
}

/// The seat of the player who starts: the first, unless names such as "Player 2" say otherwise.
pub(super) fn first_seat(record: &Record) -> usize {
    let players = record.position().rules().players;
    let mut claims = record.names().iter().enumerate().filter_map(|(order, name)| match Name::read(name) {
        Name::Player { number } | Name::NumberedComputer { number } if (1..=players).contains(&number) => {
            Some((number - 1 + players - order) % players)
        }
        _ => None,
    });
    let first = claims.next().unwrap_or(0);
    if claims.all(|other| other == first) { first } else { 0 }
}

/// A person for each player of a record.
fn seats(record: &Record) -> Vec<Seat> {
    let seat = |order: usize| {
        let name: String =
            record.names().get(order).map_or("", String::as_str).chars().take(MAX_NAME).collect();
        Seat { name: name.trim_end().into(), computer: None }
    };
    let mut seats: Vec<Seat> = (0..record.position().rules().players).map(seat).collect();
    seats.rotate_right(first_seat(record));
    seats
}
