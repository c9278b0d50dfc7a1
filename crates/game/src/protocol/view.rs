//! Everything that the page shows, so that it needs to know no rules.

use serde::Serialize;
use sprouts_drawing::Point;

use super::room::RoomView;
use crate::analysis::{ListedMove, NoteView};
use crate::formats::Settings;
use crate::learning::{ExerciseView, Suggestion};
use crate::model::{Level, Message, Node, Setup};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct View {
    /// Changes when the sheet is a new one.
    pub(crate) game: String,
    /// Changes with the position, and lasts through a restart. A line that was drawn for one stamp is good for no other.
    pub(crate) stamp: String,
    pub(crate) sheet: [i32; 2],
    pub(crate) spot_radius: i32,
    pub(crate) spots: Vec<SpotView>,
    /// The lines that the game began with, which belong to no player.
    pub(crate) given: Vec<LineView>,
    pub(crate) lines: Vec<LineView>,
    /// Path data for each region with a move left, if the settings ask for it.
    pub(crate) regions: Vec<String>,
    /// Every region, the outermost first.
    pub(crate) faces: Vec<FaceView>,
    pub(crate) players: Vec<PlayerView>,
    /// Whose turn it is, while the game is on.
    pub(crate) mover: Option<usize>,
    pub(crate) thinking: bool,
    /// Whether a person may move.
    pub(crate) can_draw: bool,
    /// Whether the spots show their numbers.
    pub(crate) numbered: bool,
    /// How many starting spots are still to be placed by hand.
    pub(crate) to_place: usize,
    pub(crate) proposal: Option<ProposalView>,
    pub(crate) hint: Option<HintView>,
    /// Whether the last move was proved or a guess, if `perfect` made it.
    pub(crate) verdict: Option<Message>,
    pub(crate) result: Option<ResultView>,
    pub(crate) lives: usize,
    pub(crate) moves_left: [usize; 2],
    pub(crate) forecast: Option<Message>,
    pub(crate) last_step: Option<Message>,
    pub(crate) can_undo: bool,
    pub(crate) can_redo: bool,
    pub(crate) resigner: Option<usize>,
    /// Whether a person has lost a game for two, and may ask where it turned.
    pub(crate) can_look_back: bool,
    /// Whom one touch starts a game against.
    pub(crate) opponent: Level,
    /// A game to try next, after a run of wins or of losses.
    pub(crate) suggestion: Option<Suggestion>,
    pub(crate) setup: Setup,
    pub(crate) settings: Settings,
    pub(crate) review: Option<ReviewView>,
    pub(crate) exercise: Option<ExerciseView>,
    pub(crate) room: Option<RoomView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct SpotView {
    pub(crate) at: Point,
    pub(crate) lives: u8,
    /// In Brussels Sprouts, the tips of its free arms.
    pub(crate) arms: Vec<Point>,
    /// Empty for a dead or stranded spot.
    pub(crate) reach: Vec<usize>,
    /// The width of the gap in which a line has to reach it.
    pub(crate) gap: i32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct LineView {
    pub(crate) ink: String,
    pub(crate) path: Vec<Point>,
    /// `None` for a line that an exercise begins with.
    pub(crate) player: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct FaceView {
    /// As `Picture::faces` gives them. They hold for every frame of a motion, so the page can fill those too.
    pub(crate) walks: Vec<Vec<usize>>,
    /// The spots in it or on its edge that have a life.
    pub(crate) live: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct PlayerView {
    pub(crate) name: Message,
    pub(crate) computer: Option<Level>,
    pub(crate) resigned: bool,
    pub(crate) is_out_of_time: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct ProposalView {
    pub(crate) ink: String,
    pub(crate) path: Vec<Point>,
    /// The best place for the new spot.
    pub(crate) ghost: Point,
    pub(crate) picked: bool,
    pub(crate) listed: bool,
    /// Which of the ways between the two spots this is, from 1, and how many there are.
    pub(crate) way: [usize; 2],
    /// The spots that a tap moves to the line's other side, and those of them that are shut in.
    pub(crate) choices: Vec<usize>,
    pub(crate) inside: Vec<usize>,
    /// Path data for what a picked line shuts in.
    pub(crate) shading: Option<String>,
    pub(crate) description: Message,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct HintView {
    /// Empty while the hint is being worked out.
    pub(crate) ink: String,
    pub(crate) path: Vec<Point>,
    pub(crate) description: Option<Message>,
    pub(crate) verdict: Option<Message>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct ResultView {
    pub(crate) winners: Vec<usize>,
    pub(crate) headline: Message,
    pub(crate) reason: Message,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct ReviewView {
    /// Findings with another topic are about another position.
    pub(crate) topic: u64,
    pub(crate) entries: Vec<ListedMove>,
    pub(crate) start_note: NoteView,
    pub(crate) here: Node,
    /// The move that a comment would be about, or the start.
    pub(crate) last_move: Node,
    pub(crate) position: Option<String>,
    pub(crate) can_go_forward: bool,
    pub(crate) is_aside: bool,
    pub(crate) is_sparring: bool,
    pub(crate) lists_all: bool,
    pub(crate) is_exploring: bool,
    /// Whether the position is being set up.
    pub(crate) is_composing: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Motion {
    pub(crate) frames: Vec<Frame>,
    /// The frame in which a new line appears.
    pub(crate) new_line: Option<usize>,
    /// Whether that line has yet to be seen being drawn.
    pub(crate) traced: bool,
}

/// A picture in motion.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Frame {
    pub(crate) spots: Vec<Point>,
    /// Those of each cross, if there are crosses.
    pub(crate) arms: Vec<Vec<Point>>,
    /// Path data for each given line and then each other, or `None` where it is as in the frame before.
    pub(crate) ink: Vec<Option<String>>,
}
