//! The independent parts of a position, and where they lie on the sheet.

use serde::{Deserialize, Serialize};
use sprouts_drawing::{Patch, Point};
use sprouts_rules::Lands;

use crate::engine::oracle::{Oracle, Solvers};
use crate::model::{Game, Node};

pub(super) struct Land {
    pub(super) lands: Lands,
    patch: Patch,
    pub(super) nimber: Option<usize>,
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

impl Land {
    pub(super) fn all(game: &Game, node: Node) -> Vec<Self> {
        let placed = game.position_at(node).placed_lands();
        let patches = if placed.is_empty() {
            Vec::new()
        } else {
            game.picture_at(node).patches(placed.iter().map(|(_, corners)| &corners[..]))
        };
        placed
            .into_iter()
            .zip(patches)
            .map(|((lands, _), patch)| Self { lands, patch, nimber: None })
            .collect()
    }
}

impl LandView {
    pub(super) fn of(Land { lands, patch, nimber }: &Land) -> Self {
        Self {
            text: lands.to_string(),
            lives: lands.lives(),
            nimber: *nimber,
            outline: patch.outline.clone(),
            label: patch.label,
        }
    }

    /// The lands at `node`, perhaps with their nimbers, for a position so small that this takes no time.
    pub(crate) fn solved(game: &Game, node: Node, with_nimbers: bool) -> Vec<Self> {
        let mut solvers = Solvers::new(Vec::new(), 8 << 20);
        let mut oracle = Oracle::new(&mut solvers, false, &|| false);
        oracle.work_left = u64::MAX;
        Land::all(game, node)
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
