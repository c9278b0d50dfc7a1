//! Giving pupils their boards.

use std::cmp::Reverse;

use sprouts_drawing::Sheet;
use sprouts_rules::Dice;

use super::pairing::{Meetings, Pair};
use super::state::{Class, MAX_ROUNDS, MAX_SPOTS};
use crate::model::{Level, Seat, Setup};
use crate::protocol::Event;
use crate::protocol::class::{ClassRefusal, Pairing, Plan, System};
use crate::session::room::Room;

const MAX_GROUP: usize = 3;

/// Who plays a lone pupil when there is no pair for them to join.
const USUAL_COMPUTER: Level = Level::Easy;

/// Each new room, by its name.
pub(super) type NewRooms = Vec<(String, Room)>;

/// What the host brings to a pairing.
pub(super) struct Draw<'a> {
    pub(super) present: &'a [String],
    pub(super) room_name: &'a dyn Fn() -> String,
    pub(super) dice: Dice,
}

impl Class {
    /// It takes the place of a round in which nobody has played.
    pub(super) fn begin_round(
        &mut self,
        plan: Plan,
        was_played: bool,
        draw: Draw,
    ) -> Result<NewRooms, Event> {
        if !was_played {
            self.pairings.retain(|pairing| pairing.round != self.round);
            self.round = self.round.saturating_sub(1);
        }
        if self.round >= MAX_ROUNDS {
            return Err(Event::error(ClassRefusal::TooManyRounds { most: MAX_ROUNDS }));
        } else if plan.most_spots.max(plan.setup.spots) > MAX_SPOTS || plan.setup.start.is_some() {
            return Err(Event::error(ClassRefusal::TooManyDotsInClass { most: MAX_SPOTS }));
        }
        self.round += 1;
        self.task = None;
        self.switches.is_paused = false;
        let plan = Plan { setup: Setup { seats: Vec::new(), by_hand: false, ..plan.setup }, ..plan };
        self.plan = Some(plan.clone());
        self.seat(&plan, draw)
    }

    /// A board that has a result stays.
    pub(super) fn break_up(&mut self, room: &str) {
        if self.board(room).is_some_and(|board| self.result_of(board).is_none()) {
            self.pairings.retain(|pairing| pairing.room != room);
        }
    }

    pub(super) fn seat_latecomers(&mut self, leaves_out_away: bool, draw: Draw) -> Result<NewRooms, Event> {
        let plan = self.plan.clone().ok_or(Event::error(ClassRefusal::NobodyToPair))?;
        self.seat(&Plan { system: System::Random, leaves_out_away, ..plan }, draw)
    }

    /// Gives a board to everyone who has none in this round.
    fn seat(&mut self, plan: &Plan, mut draw: Draw) -> Result<NewRooms, Event> {
        let groups = self.groups(plan, &mut draw).map_err(Event::error)?;
        let is_all_play_all = self.plan.as_ref().is_some_and(|plan| plan.system == System::AllPlayAll);
        let mut rooms = Vec::new();
        for pupils in groups {
            let computer = (pupils.len() == 1).then(|| plan.computer.unwrap_or(USUAL_COMPUTER));
            let seats = pupils.iter().map(|_| None).chain(computer.map(Some));
            let choices = 1 + plan.most_spots.saturating_sub(plan.setup.spots);
            let setup = Setup {
                spots: plan.setup.spots + (self.boards().count() + self.round - 1) % choices,
                seats: seats.map(|computer| Seat { name: String::new(), computer }).collect(),
                first: (0..pupils.len()).min_by_key(|&seat| self.starts_of(pupils[seat])),
                ..plan.setup.clone()
            };
            let name = (draw.room_name)();
            let mut room = Room::for_class(setup, Sheet::shaped(1.0), draw.dice.fork())?;
            self.pairings.push(Pairing {
                round: self.round,
                room: name.clone(),
                pupils,
                computer,
                is_all_play_all,
            });
            room.direct(self.direction(&name));
            rooms.push((name, room));
        }
        Ok(rooms)
    }

    /// How often a pupil has had the first move, which can be a won game.
    fn starts_of(&self, pupil: usize) -> usize {
        let starters = self.results.iter().filter_map(|tally| tally.pairing.pupils.get(tally.setup.first?));
        starters.filter(|&&starter| starter == pupil).count()
    }

    fn groups(&self, plan: &Plan, draw: &mut Draw) -> Result<Vec<Vec<usize>>, ClassRefusal> {
        let mut free: Vec<usize> =
            self.pupils.members().filter(|&pupil| self.board_of(pupil).is_none()).collect();
        let mut groups = if let System::ByHand(groups) = &plan.system { groups.clone() } else { Vec::new() };
        for group in &groups {
            let before = free.len();
            free.retain(|pupil| !group.contains(pupil));
            if before - free.len() != group.len() || !(1..=MAX_GROUP).contains(&group.len()) {
                return Err(ClassRefusal::BadGroups);
            }
            let sharers = group.iter().filter_map(|&pupil| Some([pupil, self.pupils.sharer(pupil)?]));
            if let Some(pair) = { sharers }.find(|[_, other]| !group.contains(other)) {
                return Err(ClassRefusal::SharersStayTogether {
                    names: pair.map(|pupil| self.pupils.0[pupil].name.clone()).into(),
                });
            }
        }
        free.retain(|&pupil| !plan.leaves_out_away || self.pupils.0[pupil].is_among(draw.present));

        // One device shows one board, so two who share it play each other.
        let sharer = |pupil| self.pupils.sharer(pupil).filter(|other| free.contains(other));
        groups.extend(
            free.iter().filter_map(|&pupil| Some(vec![pupil, sharer(pupil).filter(|&other| other > pupil)?])),
        );
        let singles = free.iter().copied().filter(|&pupil| sharer(pupil).is_none()).collect();

        let mut odd = None;
        for pair in self.pairs(singles, &plan.system, &mut draw.dice)? {
            match pair {
                [Some(one), Some(other)] => groups.push(vec![one, other]),
                [one, other] => odd = one.or(other),
            }
        }
        match (odd, groups.iter_mut().rfind(|group| group.len() == 2 && plan.computer.is_none())) {
            (Some(odd), Some(pair)) => pair.push(odd),
            (odd, _) => groups.extend(odd.map(|odd| vec![odd])),
        }
        if groups.is_empty() { Err(ClassRefusal::NobodyToPair) } else { Ok(groups) }
    }

    fn pairs(
        &self,
        mut pupils: Vec<usize>,
        system: &System,
        dice: &mut Dice,
    ) -> Result<Vec<Pair>, ClassRefusal> {
        // The odd one in a game for three has still to meet the other two alone.
        let counts = |board: &&Pairing| board.is_all_play_all || *system != System::AllPlayAll;
        let pairs = self.pairings.iter().filter(counts).flat_map(|board| board.pupils.chunks(2));
        let meetings: Meetings = pairs.map(|pair| [Some(pair[0]), pair.get(1).copied()]).collect();
        if *system == System::AllPlayAll {
            return if meetings.have_all_met(&pupils) {
                Err(ClassRefusal::AllHavePlayed)
            } else {
                Ok(meetings.pair_in_circle(&pupils))
            };
        }
        dice.shuffle(&mut pupils);
        if *system == System::Swiss {
            let ranks = self.standings();
            pupils.sort_by_key(|&pupil| {
                Reverse(ranks.iter().find(|rank| rank.pupil == pupil).map(|rank| rank.half_points))
            });
        }
        Ok(meetings.pair_in_order(&pupils))
    }
}
