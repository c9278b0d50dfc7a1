//! A board as the page shows it.

use serde::Serialize;
use sprouts_rules::{Position, Spot};

use super::board::{Board, Hint};
use super::proposal::Proposal;
use crate::formats::Settings;
use crate::model::{Level, Message, Name, Setup, Verdict, remarks};
use crate::protocol::{FaceView, HintView, LineView, PlayerView, ProposalView, ResultView, SpotView, View};

/// A waiting line for one who cannot see it, and what a hinted one is worth.
#[derive(Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
enum Description {
    ALoop { dot: usize },
    ALine { from: usize, to: usize },
    LineAlone { line: Box<Self> },
    LineInRegion { line: Box<Self>, outside: Message },
    LineLeaving { line: Box<Self>, outside: Message },
    LineAround { line: Box<Self>, inside: Message },
    LineParting { line: Box<Self>, inside: Message, outside: Message },
    HintWins,
    HintLoses,
    HintDraws,
    HintGuesses,
    NeverHadAWin,
    NoTurningPointFound,
}

fn indices(spots: &[Spot]) -> Vec<usize> {
    spots.iter().map(|spot| spot.index()).collect()
}

pub(crate) fn view_of(board: &Board, settings: Settings) -> View {
    let (game, here, proposal) = (&board.game, board.cursor().here, board.proposal.as_ref());
    let picture =
        proposal.and_then(|proposal| proposal.draft().making_way().last()).unwrap_or(board.picture());
    let (now, names) = (board.now(), board.names());
    let (position, standing) = (&now.position, &now.standing);
    let spots =
        position.spots().zip(picture.spots()).zip(picture.gaps_at_spots(position)).zip(picture.arms());
    let spot = |(((spot, &at), gap), arms)| SpotView {
        at,
        arms,
        lives: position.lives(spot),
        reach: indices(&position.reach(spot)),
        gap,
    };
    let given = picture.given().lines.iter().zip(picture.given_ink());
    let lines = picture.lines().iter().zip(picture.ink()).enumerate();
    let player = |(seat, name): (usize, &Name)| PlayerView {
        name: Message::of(name),
        computer: board.level(standing, seat),
        resigned: standing.resigned[seat],
        is_out_of_time: standing.out_of_time.contains(&seat),
    };
    let face = |(walks, mut spots): (_, Vec<Spot>)| {
        spots.retain(|&spot| position.lives(spot) > 0);
        FaceView { walks, live: indices(&spots) }
    };
    let moves_left = position.moves_left();
    View {
        game: game.id(),
        stamp: format!("{}/{here}/{}", game.id(), position.moves_played()),
        sheet: picture.sheet().size(),
        spot_radius: picture.spot_radius(),
        spots: spots.map(spot).collect(),
        given: given.map(|(line, ink)| LineView { ink, path: line.path.to_vec(), player: None }).collect(),
        lines: lines
            .map(|(index, (line, ink))| LineView {
                ink,
                path: line.path.to_vec(),
                player: Some(standing.mover(index)),
            })
            .collect(),
        regions: if settings.show_regions { picture.shading() } else { Vec::new() },
        faces: picture.faces().into_iter().map(face).collect(),
        players: names.iter().enumerate().map(player).collect(),
        mover: now.mover(),
        thinking: board.computer_to_move(&now).is_some(),
        can_draw: board.at_a_persons_turn().is_ok(),
        numbered: settings.show_numbers || board.is_looking(),
        to_place: 0,
        proposal: proposal.map(|proposal| proposal_view(proposal, position)),
        hint: board.hint.as_ref().map(|hint| hint_view(hint, position)),
        verdict: remarks::verdict(game, here, &names),
        result: now.outcome().map(|outcome| ResultView {
            headline: remarks::result(&outcome, &names),
            reason: remarks::reason(&now, &outcome, &names),
            winners: outcome.winners,
        }),
        lives: position.total_lives(),
        moves_left: [*moves_left.start(), *moves_left.end()],
        forecast: remarks::forecast(position),
        last_step: game.history.step(here).map(|step| remarks::step(&step.action, &now, &names)),
        can_undo: proposal.is_some() || board.undo_target().is_some(),
        can_redo: board.redo_target().is_some(),
        resigner: board.resigner(),
        can_look_back: false,
        opponent: Level::Beginner,
        suggestion: None,
        setup: Setup::of(game),
        settings,
        review: None,
        exercise: None,
        room: None,
    }
}

fn hint_view(hint: &Hint, position: &Position) -> HintView {
    let news = |news| HintView { verdict: Some(Message::of(news)), ..HintView::default() };
    let (draft, verdict) = match hint {
        Hint::Given(draft, verdict) => (draft, verdict),
        Hint::NoTurningPoint { is_proved: true } => return news(Description::NeverHadAWin),
        Hint::NoTurningPoint { is_proved: false } => return news(Description::NoTurningPointFound),
        Hint::LookingBack | Hint::Wanted => return HintView::default(),
    };
    let ProposalView { ink, path, description, .. } =
        proposal_view(&Proposal::drawn(*draft.clone()), position);
    let verdict = match verdict {
        Verdict::Win => Description::HintWins,
        Verdict::Loss => Description::HintLoses,
        Verdict::Draw => Description::HintDraws,
        Verdict::Guess => Description::HintGuesses,
    };
    HintView { ink, path, description: Some(description), verdict: Some(Message::of(verdict)) }
}

fn proposal_view(proposal: &Proposal, position: &Position) -> ProposalView {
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
    ProposalView {
        ink: draft.ink(),
        path: line.path.to_vec(),
        ghost: line.path[line.middle],
        picked: proposal.is_picked,
        listed: proposal.is_listed,
        way: [proposal.chosen + 1, proposal.ways.len()],
        choices: indices(&choices),
        inside: indices(&inside),
        description: describe([line.from, line.to], shading.as_ref().map(|_| &enclosed[..]), &outside),
        shading: shading.filter(|_| proposal.is_picked),
    }
}

/// `inside` is `None` for a line that shuts nothing in.
fn describe(ends: [Spot; 2], inside: Option<&[Spot]>, outside: &[Spot]) -> Message {
    let ([from, to], dots) = (ends.map(Spot::number), remarks::dots);
    let line =
        Box::new(if from == to { Description::ALoop { dot: from } } else { Description::ALine { from, to } });
    Message::of(match (inside, outside) {
        (None | Some([]), []) => Description::LineAlone { line },
        (None, _) => Description::LineInRegion { line, outside: dots(outside) },
        (Some([]), _) => Description::LineLeaving { line, outside: dots(outside) },
        (Some(inside), []) => Description::LineAround { line, inside: dots(inside) },
        (Some(inside), _) => Description::LineParting { line, inside: dots(inside), outside: dots(outside) },
    })
}
