//! Who holds each seat of a room. Once a seat has been played from, its name stays for that game.

use serde::{Deserialize, Serialize};

use crate::model::{Game, MAX_NAME, Name, Seat, SetupFault, names};
use crate::protocol::{Event, Refusal};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Seating {
    /// The visitor at each seat. A computer's has none.
    holders: Vec<Option<String>>,
    /// The seats that have been taken over, and by whom. That counts from the next game on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    successors: Vec<(usize, Seat)>,
    /// The fingerprint of the private link that moves each of these seats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    keys: Vec<(usize, String)>,
    /// Whom the others have freed each of these seats from. The room stays in their list, in case they are not gone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    freed: Vec<(usize, String)>,
}

/// Whether a move or the result belongs to this seat's name.
pub(super) fn is_settled(game: &Game, seat: usize) -> bool {
    let (end, players) = (game.at(game.history.main), game.seats.len());
    let has_moved = end.position.moves_played() > (seat + players - game.first) % players;
    has_moved || end.standing.resigned[seat] || end.outcome().is_some()
}

impl Seating {
    /// The visitor takes the first person's seat, if there is one. Every person's seat gets a name, since "You" would
    /// be wrong for all the others.
    pub(super) fn new(seats: &mut [Seat], visitor: &str) -> Option<Self> {
        let own = seats.iter().position(|seat| seat.computer.is_none())?;
        for (seat, number) in seats.iter_mut().zip(1..) {
            if seat.name.trim().is_empty() && seat.computer.is_none() {
                seat.name = Name::Player { number }.to_string();
            }
        }
        let holders = (0..seats.len()).map(|seat| (seat == own).then(|| visitor.into())).collect();
        Some(Self::of(holders))
    }

    pub(super) fn of(holders: Vec<Option<String>>) -> Self {
        Self { holders, successors: Vec::new(), keys: Vec::new(), freed: Vec::new() }
    }

    pub(super) fn fits(&self, game: &Game) -> bool {
        let is_sound =
            |(index, seat): &(usize, Seat)| *index < game.seats.len() && seat.clone().checked().is_some();
        self.holders.len() == game.seats.len()
            && self.successors.iter().all(is_sound)
            && self.keys.iter().chain(&self.freed).all(|(seat, _)| *seat < game.seats.len())
    }

    /// Only in a class can a visitor have more than one.
    pub(super) fn seats_of(&self, visitor: &str) -> Vec<usize> {
        (0..self.holders.len()).filter(|&seat| self.holder(seat) == Some(visitor)).collect()
    }

    pub(super) fn holder(&self, seat: usize) -> Option<&str> {
        self.holders.get(seat)?.as_deref()
    }

    pub(super) fn is_open(&self, game: &Game, seat: usize) -> bool {
        self.holders.get(seat).is_some_and(Option::is_none) && self.next_seats(game)[seat].computer.is_none()
    }

    pub(super) fn vacate(&mut self, seat: usize) {
        self.holders[seat] = None;
        self.keys.retain(|(other, _)| *other != seat);
    }

    pub(super) fn free(&mut self, seat: usize) {
        self.freed.retain(|(other, _)| *other != seat);
        self.freed.extend(self.holders[seat].clone().map(|holder| (seat, holder)));
        self.vacate(seat);
    }

    pub(super) fn freed(&self) -> impl Iterator<Item = (usize, &str)> {
        self.freed.iter().map(|(seat, visitor)| (*seat, visitor.as_str()))
    }

    /// Whether it has more than the first versions of a room could hold.
    pub(super) fn is_lasting(&self) -> bool {
        !self.keys.is_empty() || !self.freed.is_empty()
    }

    pub(super) fn offer(&mut self, seat: usize, fingerprint: String) {
        self.keys.retain(|(other, _)| *other != seat);
        self.keys.push((seat, fingerprint));
    }

    /// Moves a seat to whoever brings its link, which is then spent. Its own holder may follow it to no effect.
    pub(super) fn claim(&mut self, visitor: &str, fingerprint: &str) -> Result<(), Refusal> {
        let seat = self.keys.iter().find(|(_, key)| key == fingerprint).map(|&(seat, _)| seat);
        match (seat, self.seats_of(visitor).first()) {
            (Some(seat), None) => {
                self.vacate(seat);
                self.holders[seat] = Some(visitor.into());
                Ok(())
            }
            (Some(seat), Some(&own)) if seat != own => Err(Refusal::AlreadySeated),
            (_, Some(_)) => Ok(()),
            (None, None) => Err(Refusal::SeatLinkSpent),
        }
    }

    /// Gives an open seat to a visitor or a computer. A person who gives no name keeps the seat's own.
    pub(super) fn fill(
        &mut self,
        game: &mut Game,
        index: usize,
        seat: Seat,
        visitor: Option<&str>,
    ) -> Result<(), Event> {
        if !self.is_open(game, index) {
            return Err(Refusal::SeatTaken.into());
        }
        let seat = seat.checked().ok_or(Event::error(SetupFault::NameTooLong { most: MAX_NAME }))?;
        self.holders[index] = visitor.map(String::from);
        self.freed.retain(|(_, former)| Some(former.as_str()) != visitor);
        self.successors.retain(|(other, _)| *other != index);
        if seat == Seat::default() || seat == game.seats[index] {
            return Ok(());
        }
        let before = names(&game.seats);
        if !is_settled(game, index) {
            game.seats[index] = seat;
        } else {
            // A computer plays on under the old name.
            game.seats[index].computer = seat.computer.filter(|_| !game.is_finished());
            self.successors.push((index, seat));
        }
        // One more computer would renumber those that have played.
        for (other, (before, after)) in before.into_iter().zip(names(&game.seats)).enumerate() {
            if before != after && is_settled(game, other) {
                game.seats[other].name = before.to_string();
            }
        }
        Ok(())
    }

    /// The name of whoever has taken each seat over.
    pub(super) fn successor_names(&self, game: &Game) -> impl Iterator<Item = Option<Name>> {
        let is_taken_over = |seat| self.successors.iter().any(|(other, _)| *other == seat);
        names(&self.next_seats(game))
            .into_iter()
            .enumerate()
            .map(move |(seat, name)| is_taken_over(seat).then_some(name))
    }

    /// The seats of the next game.
    pub(super) fn hand_over(&mut self, game: &Game) -> Vec<Seat> {
        let seats = self.next_seats(game);
        self.successors.clear();
        self.freed.retain(|&(seat, _)| self.holders[seat].is_none());
        seats
    }

    fn next_seats(&self, game: &Game) -> Vec<Seat> {
        let mut seats = game.seats.clone();
        self.successors.iter().for_each(|(index, seat)| seats[*index] = seat.clone());
        seats
    }
}
