//! Everything that the page shows, worked out here so that the page needs to know no rules.

use serde::Serialize;
use sprouts_drawing::{Picture, Point};
use sprouts_rules::{Dice, Position, Spot};

use super::Table;
use super::messages::Event;
use super::moves::Hint;
use super::proposal::Proposal;
use super::room::RoomView;
use super::setup::{Opening, Setup};
use super::studying::StudyView;
use crate::learning::ExerciseView;
use crate::settings::Settings;
use crate::{Game, Level, words};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(super) struct View {
    /// Changes when the sheet is a new one.
    game: String,
    sheet: [i32; 2],
    spot_radius: i32,
    spots: Vec<SpotView>,
    lines: Vec<LineView>,
    /// Path data for each region with a move left, if the settings ask for it.
    regions: Vec<String>,
    players: Vec<PlayerView>,
    /// Whose turn it is, while the game is on.
    mover: Option<usize>,
    thinking: bool,
    /// Whether a person may move.
    can_draw: bool,
    /// Whether the spots show their numbers.
    numbered: bool,
    /// How many starting spots are still to be placed by hand.
    to_place: usize,
    proposal: Option<ProposalView>,
    hint: Option<HintView>,
    /// Whether the last move was proved or a guess, if `perfect` made it.
    verdict: Option<String>,
    result: Option<ResultView>,
    lives: usize,
    moves_left: [usize; 2],
    forecast: Option<String>,
    last_step: Option<String>,
    can_undo: bool,
    can_redo: bool,
    resigner: Option<usize>,
    setup: Setup,
    settings: Settings,
    study: Option<StudyView>,
    exercise: Option<ExerciseView>,
    room: Option<RoomView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
struct SpotView {
    at: Point,
    lives: u8,
    /// Empty for a dead or stranded spot.
    reach: Vec<usize>,
    /// The width of the gap in which a line has to reach it.
    room: i32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
struct LineView {
    ink: String,
    path: Vec<Point>,
    /// `None` for a line that an exercise begins with.
    player: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
struct PlayerView {
    name: String,
    computer: Option<Level>,
    resigned: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
struct ProposalView {
    ink: String,
    path: Vec<Point>,
    /// The best place for the new spot.
    ghost: Point,
    picked: bool,
    listed: bool,
    /// Which of the ways between the two spots this is, from 1, and how many there are.
    way: [usize; 2],
    /// The spots that a tap moves to the line's other side, and those of them that are shut in.
    choices: Vec<usize>,
    inside: Vec<usize>,
    /// Path data for what a picked line shuts in.
    shading: Option<String>,
    description: String,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
struct HintView {
    /// Empty while the hint is being thought of.
    ink: String,
    path: Vec<Point>,
    description: String,
    verdict: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
struct ResultView {
    winners: Vec<usize>,
    headline: String,
    reason: String,
}

/// A picture in motion.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(super) struct Frame {
    spots: Vec<Point>,
    /// Path data for each line, or `None` where it is as in the frame before.
    ink: Vec<Option<String>>,
}

impl Frame {
    pub(super) fn sequence(pictures: &[Picture]) -> Vec<Self> {
        let mut before = Vec::new();
        let frame = |picture: &Picture| {
            let now = picture.ink();
            let ink = now
                .iter()
                .enumerate()
                .map(|(line, ink)| (before.get(line) != Some(ink)).then(|| ink.clone()))
                .collect();
            before = now;
            Self { spots: picture.spots().to_vec(), ink }
        };
        pictures.iter().map(frame).collect()
    }
}

fn indices(spots: &[Spot]) -> Vec<usize> {
    spots.iter().map(|spot| spot.index()).collect()
}

impl Table {
    pub(super) fn view(&self) -> Result<View, Event> {
        if let Some(opening) = &self.opening {
            return Ok(View::of_opening(opening, self.settings));
        }
        let (game, exercise) = (self.current()?, self.exercise.as_ref().map(|(exercise, _)| exercise));
        let mut view = View::of(
            game,
            self.proposal.as_ref(),
            exercise.map_or(self.settings, |exercise| exercise.settings(self.settings)),
        );
        if let Some(exercise) = exercise {
            view.lines.iter_mut().take(exercise.given).for_each(|line| line.player = None);
            view.last_step.take_if(|_| game.history.here == exercise.start);
            view.forecast = None;
        }
        Ok(View {
            thinking: self.computer_to_move().is_some(),
            can_draw: self.at_a_persons_turn().is_ok(),
            numbered: view.numbered || self.study.is_some(),
            hint: self.hint.as_ref().map(|hint| HintView::of(hint, game)),
            can_undo: self.proposal.is_some() || self.undo_target(game).is_some() || self.can_go_back(),
            resigner: self.resigner(game),
            settings: self.settings,
            study: self.study_view(game),
            exercise: exercise.map(|exercise| exercise.view(game)),
            ..view
        })
    }
}

impl View {
    /// A game as it looks when nothing can be done in it.
    fn of(game: &Game, proposal: Option<&Proposal>, settings: Settings) -> Self {
        let picture =
            proposal.and_then(|proposal| proposal.draft().making_way().last()).unwrap_or(game.picture());
        let (position, standing, names) = (game.position(), game.standing(), game.names());
        let spots = position.spots().zip(picture.spots()).zip(picture.room_at_spots(&position));
        let lines = picture.lines().iter().zip(picture.ink()).enumerate();
        let player = |(seat, name): (usize, &String)| PlayerView {
            name: name.clone(),
            computer: game.level(&standing, seat),
            resigned: standing.resigned[seat],
        };
        let moves_left = position.moves_left();
        Self {
            game: game.id(),
            sheet: picture.sheet().size(),
            spot_radius: picture.spot_radius(),
            spots: spots
                .map(|((spot, &at), room)| SpotView {
                    at,
                    lives: position.lives(spot),
                    reach: indices(&position.reach(spot)),
                    room,
                })
                .collect(),
            lines: lines
                .map(|(index, (line, ink))| LineView {
                    ink,
                    path: line.path.to_vec(),
                    player: Some(standing.mover(index)),
                })
                .collect(),
            regions: if settings.show_regions { picture.shading() } else { Vec::new() },
            players: names.iter().enumerate().map(player).collect(),
            mover: game.mover(),
            thinking: false,
            can_draw: false,
            numbered: settings.show_numbers,
            to_place: 0,
            proposal: proposal.map(|proposal| ProposalView::of(proposal, &position)),
            hint: None,
            verdict: words::verdict(game, &names),
            result: game.outcome().map(|outcome| {
                let (headline, reason) = words::result(&standing, &position, &outcome, &names);
                ResultView { winners: outcome.winners, headline, reason }
            }),
            lives: position.total_lives(),
            moves_left: [*moves_left.start(), *moves_left.end()],
            forecast: words::forecast(game.rules()),
            last_step: words::last_step(game, &position, &names),
            can_undo: false,
            can_redo: game.redo_target().is_some(),
            resigner: None,
            setup: Setup::of(game),
            settings,
            study: None,
            exercise: None,
            room: None,
        }
    }

    /// What `perfect` has proved would be a hint.
    pub(super) fn in_room(self, room: RoomView) -> Self {
        Self { room: Some(room), verdict: None, ..self }
    }

    /// The sheet while its starting spots are being placed.
    fn of_opening(opening: &Opening, settings: Settings) -> Self {
        let mut dice = Dice::new(0);
        let stand_in = opening.game(Picture::scatter(opening.rules, opening.sheet, &mut dice), &mut dice);
        let mut view = Self::of(&stand_in, None, settings);
        view.spots.truncate(opening.spots.len());
        view.spots.iter_mut().zip(&opening.spots).for_each(|(spot, &at)| spot.at = at);
        Self {
            mover: None,
            to_place: opening.rules.spots - opening.spots.len(),
            lives: opening.spots.len() * usize::from(opening.rules.start_lines),
            can_undo: true,
            ..view
        }
    }
}

impl HintView {
    fn of(hint: &Hint, game: &Game) -> Self {
        let Hint::Given(draft, verdict) = hint else { return Self::default() };
        let ProposalView { ink, path, description, .. } =
            ProposalView::of(&Proposal::drawn(*draft.clone()), &game.position());
        Self { ink, path, description, verdict: words::hint(*verdict).into() }
    }
}

impl ProposalView {
    fn of(proposal: &Proposal, position: &Position) -> Self {
        let (draft, choices) = (proposal.draft(), proposal.choices(position));
        let (line, shading) = (draft.line(), draft.shading());
        let region = position.region_at(draft.made().from());
        let is_other = |&spot: &Spot| {
            let is_here =
                region.is_some_and(|region| region.boundaries().iter().any(|boundary| boundary.holds(spot)));
            is_here && position.lives(spot) > 0 && spot != line.from && spot != line.to
        };
        let others: Vec<Spot> = position.spots().filter(is_other).collect();
        let enclosed = draft.encloses(&others);
        let outside: Vec<Spot> = others.into_iter().filter(|spot| !enclosed.contains(spot)).collect();
        let inside: Vec<Spot> = choices.iter().copied().filter(|spot| enclosed.contains(spot)).collect();
        Self {
            ink: draft.ink(),
            path: line.path.to_vec(),
            ghost: line.path[line.middle],
            picked: proposal.is_picked,
            listed: proposal.is_listed,
            way: [proposal.chosen + 1, proposal.ways.len()],
            choices: indices(&choices),
            inside: indices(&inside),
            description: words::picked_line(
                [line.from, line.to],
                shading.as_ref().map(|_| &enclosed[..]),
                &outside,
            ),
            shading: shading.filter(|_| proposal.is_picked),
        }
    }
}
