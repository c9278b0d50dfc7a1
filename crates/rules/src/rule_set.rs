use serde::{Deserialize, Serialize};

use crate::Cause;

/// The choices that make a rule set, not yet checked. [`Rules::new`] checks them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variations {
    /// Starting spots.
    pub spots: usize,
    /// Whoever draws the last line loses.
    pub misere: bool,
    /// Players taking turns.
    pub players: usize,
    /// Line ends that a starting spot takes.
    pub start_lines: u8,
    /// Line ends that a new spot takes.
    pub new_lines: u8,
    /// Lines may cross.
    pub crossing: bool,
    /// The game is drawn after this many moves. An endless game without one gets 8 per starting spot.
    pub move_limit: Option<usize>,
    /// Brussels Sprouts: spots are crosses of four arms, whatever `start_lines` and `new_lines` say.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub brussels: bool,
}

impl Variations {
    /// The standard game for two.
    pub const fn standard(spots: usize) -> Self {
        Self {
            spots,
            misere: false,
            players: 2,
            start_lines: 3,
            new_lines: 3,
            crossing: false,
            move_limit: None,
            brussels: false,
        }
    }
}

/// Why [`Variations`] do not make a rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Cause::from(self.clone()))]
#[non_exhaustive]
pub enum RulesError {
    /// Too few or too many starting spots.
    Spots(usize),
    /// Too few or too many players.
    Players(usize),
    /// Line counts of starting and new spots that no variation has.
    Lines(u8, u8),
    /// A move limit out of range.
    MoveLimit(usize),
    /// Brussels Sprouts with lines that may cross, which would never end.
    BrusselsCrossing,
}

impl From<RulesError> for Cause {
    fn from(error: RulesError) -> Self {
        match error {
            RulesError::Spots(given) => Self::SpotCount { given, most: Rules::MAX_SPOTS },
            RulesError::Players(given) => Self::PlayerCount { given, most: Rules::MAX_PLAYERS },
            RulesError::Lines(start, new) => Self::LineCounts { start, new },
            RulesError::MoveLimit(given) => Self::MoveLimit { given, most: Rules::MAX_MOVE_LIMIT },
            RulesError::BrusselsCrossing => Self::BrusselsCrossing,
        }
    }
}

/// A checked rule set. Every game under it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Variations", into = "Variations")]
pub struct Rules(Variations);

impl Rules {
    /// The most starting spots.
    pub const MAX_SPOTS: usize = 100;
    /// The most players.
    pub const MAX_PLAYERS: usize = 6;
    /// The highest move limit.
    pub const MAX_MOVE_LIMIT: usize = 1000;

    /// The rules of a position that is read from a string, whose spots may each have had up to four lives.
    pub(crate) fn of_string(spots: usize) -> Self {
        Self(Variations { start_lines: 4, ..Variations::standard(spots) })
    }

    /// Whether new spots take three lines and lines may not cross, as position strings assume.
    pub(crate) fn has_strings(&self) -> bool {
        self.new_lines == 3 && !self.crossing
    }

    /// Checks `variations`, and gives an endless game its default move limit.
    pub fn new(mut variations: Variations) -> Result<Self, RulesError> {
        if variations.brussels && variations.crossing {
            return Err(RulesError::BrusselsCrossing);
        } else if variations.brussels {
            (variations.start_lines, variations.new_lines) = (4, 4);
        }
        let Variations { spots, players, start_lines, new_lines, move_limit, .. } = variations;
        if !(1..=Self::MAX_SPOTS).contains(&spots) {
            return Err(RulesError::Spots(spots));
        }
        if !(2..=Self::MAX_PLAYERS).contains(&players) {
            return Err(RulesError::Players(players));
        }
        if !matches!((start_lines, new_lines), (3, 3) | (4, 3) | (4, 4)) {
            return Err(RulesError::Lines(start_lines, new_lines));
        }
        match move_limit {
            Some(limit) if !(1..=Self::MAX_MOVE_LIMIT).contains(&limit) => {
                return Err(RulesError::MoveLimit(limit));
            }
            None if Self(variations).is_endless() => variations.move_limit = Some(8 * spots),
            _ => {}
        }
        Ok(Self(variations))
    }

    /// The standard game for two.
    pub fn standard(spots: usize) -> Result<Self, RulesError> {
        Self::new(Variations::standard(spots))
    }

    /// Whether only the move limit ends the game: a new spot with two lives can always loop to itself.
    pub fn is_endless(&self) -> bool {
        self.new_lines == 4 && !self.brussels
    }

    /// Whether `player` wins when `last` draws the last line. Both count from 0.
    pub fn wins(&self, player: usize, last: usize) -> bool {
        (player == last) != self.misere
    }
}

impl std::ops::Deref for Rules {
    type Target = Variations;

    fn deref(&self) -> &Variations {
        &self.0
    }
}

impl TryFrom<Variations> for Rules {
    type Error = RulesError;

    fn try_from(variations: Variations) -> Result<Self, RulesError> {
        Self::new(variations)
    }
}

impl From<Rules> for Variations {
    fn from(rules: Rules) -> Self {
        rules.0
    }
}
