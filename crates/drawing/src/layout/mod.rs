//! Drawing a position that has no moves behind it.
//!
//! Each connected piece is first spread out with no crossing (`spread`), and then relaxed like a cluster of soap bubbles
//! (`foam`). Inner pieces come first, and count as discs in the piece around them. The outermost are set side by side
//! (`shelves`). What is too large or too deeply nested for that goes on a grid (`comb`).

mod comb;
mod figure;
mod foam;
mod shelves;
mod spread;
mod tangle;

use kurbo::Vec2;
use sprouts_rules::{Dice, Position, Spot, Start};

use crate::geometry::{Point, float, heading, norm, round};
use crate::outline::Outline;
use crate::survey::Survey;
use crate::{Given, GivenLine, Picture, RouteError, Sheet};
use figure::{Figure, Walk};
use foam::Disc;

/// The share of the sheet's short side that is left on each side, for lines round the outside.
const MARGIN: f64 = 0.12;

/// The most of the short side that one gap may take, so that a small position is not blown up.
const WIDEST_GAP: f64 = 0.17;

/// Lines are smoothed with more points for as long as there are no more than this.
const POINTS: usize = 3000;

/// More lines than this would take too long to relax.
const MAX_FOAM_LINES: usize = 800;

/// A piece with all that lies inside it, laid out round the origin.
#[derive(Default)]
struct Cluster {
    nodes: Vec<usize>,
    walks: Vec<Walk>,
    radius: f64,
}

impl Picture {
    /// The picture before the first move of the game that `position` is in. Only untouched spots are put down by chance.
    pub fn lay_out(position: &Position, sheet: Sheet, dice: &mut Dice) -> Result<Self, RouteError> {
        let rules = position.rules();
        let Some(start) = position.setup() else { return Ok(Self::scatter(rules, sheet, dice)) };
        let given = |lines| Given { lives: start.lives().to_vec(), lines };
        if start.lines().is_empty() {
            return Ok(Self { given: given(Vec::new()), ..Self::scatter(rules, sheet, dice) });
        }
        let picture = |Outline { spots, strands }| {
            let line =
                |(&[from, to], path): (&[Spot; 2], Vec<Point>)| GivenLine { from, to, path: path.into() };
            let given = given(start.lines().iter().zip(strands).map(line).collect());
            let picture = Self::with_given(rules, sheet, spots, given, Vec::new()).ok()?;
            (picture.starting_position()?.setup() == Some(start)).then_some(picture)
        };
        first_of_layouts(start, sheet, &mut { picture }).ok_or(RouteError::NoWay)
    }

    /// Lays out all of this picture as if it had no moves behind it, in one way after another, until `take` has a use for one.
    pub(crate) fn afresh<T>(&self, take: &dyn Fn(&Self) -> Option<T>) -> Option<T> {
        if self.rules.crossing {
            return None;
        }
        let lives = self.lives().into_iter().map(|lives| lives as u8).collect();
        let lines = self.strands().map(|(ends, _)| ends.map(Spot::at)).collect();
        let (start, regions) =
            (Start::new(lives, lines, Survey::of_lines(self).regions().collect())?, self.regions());
        let mut taken = None;
        first_of_layouts(&start, self.sheet, &mut |outline| {
            let picture = outline.picture(self, &regions)?;
            taken = Some(take(&picture)?);
            Some(picture)
        });
        taken
    }
}

/// Offers drawings of `start` to `check`, the best first, until it makes a picture of one.
fn first_of_layouts(
    start: &Start,
    sheet: Sheet,
    check: &mut dyn FnMut(Outline) -> Option<Picture>,
) -> Option<Picture> {
    let (size, short) = (float(sheet.size()), f64::from(Sheet::SHORT_SIDE));
    let (space, widest) = (size - Vec2::splat(2.0 * MARGIN * short), WIDEST_GAP * short);
    let mut offer = |spots: &[Vec2], strands: Vec<Vec<Vec2>>, scale: f64| {
        let on_sheet =
            |places: &[Vec2]| places.iter().map(|&place| round(place * scale + size / 2.0)).collect();
        check(Outline {
            spots: on_sheet(spots),
            strands: strands.iter().map(|path| on_sheet(path)).collect(),
        })
    };
    let bubbles = (start.lines().len() <= MAX_FOAM_LINES).then(|| bubbles(start, space)).flatten();
    let picture = bubbles.and_then(|(figure, scale)| {
        // A curve strays from the polygon that was checked, so it could touch what that did not.
        let mut steps = [(POINTS / figure.places.len()).clamp(1, 4) as u8, 1].into_iter();
        steps.find_map(|steps| {
            offer(&figure.places[..start.lives().len()], figure.curves(steps), scale.min(widest))
        })
    });
    picture.or_else(|| {
        let (spots, strands) = comb::lay_out(start, space, widest);
        offer(&spots, strands, 1.0)
    })
}

/// The start as clusters round the origin, and the scale at which they fit in `space`.
fn bubbles(start: &Start, space: Vec2) -> Option<(Figure, f64)> {
    let mut figure = Figure::of(start);
    let clusters = (0..start.regions()[0].len()).map(|walk| cluster(&mut figure, start, 0, walk));
    let mut clusters: Vec<Cluster> = clusters.collect::<Option<_>>()?;
    for cluster in &mut clusters {
        foam::relax(&mut figure, &mut cluster.nodes, &cluster.walks, &[]);
    }
    let groups: Vec<&[usize]> = clusters.iter().map(|cluster| &cluster.nodes[..]).collect();
    let scale = shelves::arrange(&mut figure.places, &groups, space);
    Some((figure, scale))
}

/// Lays out the piece that lies in `region` with this one of its walks.
fn cluster(figure: &mut Figure, start: &Start, region: usize, walk: usize) -> Option<Cluster> {
    let (outline, pieces) = (&start.regions()[region][walk], start.pieces());
    let piece = pieces[outline[0].spot.index()];
    if start.dart(outline[0]).is_none() {
        return Some(Cluster { nodes: vec![piece], ..Cluster::default() });
    }
    let (mut walks, mut guests) = (vec![Walk::of(start, outline)], Vec::new());
    for (inner, others) in start.regions().iter().enumerate().filter(|&(inner, _)| inner != region) {
        let Some(rim) = others.iter().position(|walk| pieces[walk[0].spot.index()] == piece) else {
            continue;
        };
        for other in (0..others.len()).filter(|&other| other != rim) {
            guests.push((walks.len(), cluster(figure, start, inner, other)?));
        }
        walks.push(Walk::of(start, &others[rim]));
    }
    let mut nodes: Vec<usize> = walks.iter().flat_map(|walk| figure.nodes_of(walk)).collect();
    tiny_sort::stable::sort(&mut nodes);
    nodes.dedup();
    let middles = spread::spread(figure, &nodes, &walks)?;

    // The guests of a region begin as a seed head in its middle, with the largest innermost.
    tiny_sort::stable::sort_by(&mut guests, |a, b| a.0.cmp(&b.0).then(b.1.radius.total_cmp(&a.1.radius)));
    let mut discs = Vec::new();
    for together in guests.chunk_by(|a, b| a.0 == b.0) {
        let middle = middles[together[0].0];
        let reach = 0.4 * figure.clearance(middle, &walks);
        for (index, (_, guest)) in together.iter().enumerate() {
            let out = reach * ((index as f64 + 0.5) / together.len() as f64).sqrt();
            let node = figure.add_node(middle + heading(0.382 * index as f64) * out);
            discs.push(Disc { node, radius: guest.radius });
        }
    }
    foam::relax(figure, &mut nodes, &walks, &discs);

    let (own, mut whole) = (walks.clone(), Cluster { nodes, walks, radius: 0.0 });
    for ((_, guest), disc) in guests.into_iter().zip(&discs) {
        let centre = figure.places[disc.node];
        let others = discs.iter().filter(|other| other.node != disc.node);
        let shares =
            others.map(|other| norm(figure.places[other.node] - centre) / (disc.radius + other.radius));
        // A guest that has been given too little space shrinks, and grows again in the last relaxing.
        let fit = shares.fold(figure.clearance(centre, &own) / disc.radius, f64::min);
        guest
            .nodes
            .iter()
            .for_each(|&node| figure.places[node] = centre + figure.places[node] * (0.9 * fit).min(1.0));
        whole.nodes.extend(guest.nodes);
        whole.walks.extend(guest.walks);
    }
    let centre = shelves::bounds(&figure.places, &whole.nodes).center().to_vec2();
    for &node in &whole.nodes {
        figure.places[node] -= centre;
        whole.radius = whole.radius.max(norm(figure.places[node]));
    }
    Some(whole)
}

#[test]
fn every_layout_of_a_played_game_takes_its_next_move() {
    use sprouts_rules::{Rules, Variations};

    for seed in 0..12 {
        let (mut variations, mut dice) = (Variations::standard(1 + seed % 7), Dice::new(seed as u64));
        (variations.start_lines, variations.new_lines) = [(3, 3), (4, 3), (4, 4), (4, 4)][seed % 4];
        variations.brussels = seed % 4 == 3;
        let mut position = Position::start(Rules::new(variations).unwrap());
        let mut picture =
            Picture::scatter(position.rules(), Sheet::shaped(0.5 + 0.15 * seed as f64), &mut dice);
        while let Some(next) = position.sample_move(&mut dice) {
            if position.moves_played() % 5 == seed % 5 {
                let are_square = std::cell::RefCell::new(Vec::new());
                picture.afresh::<()>(&|fresh| {
                    assert!(fresh.shows(&position), "seed {seed}");
                    assert_eq!(fresh.route(&position, &next).unwrap().made(), &next, "seed {seed}");
                    let mut steps = fresh.strands().flat_map(|(_, path)| path.windows(2));
                    are_square.borrow_mut().push(steps.all(|step| (0..2).any(|k| step[0][k] == step[1][k])));
                    None
                });
                // The foam gives up on deep nests, and the comb never does.
                let are_square = are_square.take();
                assert_eq!(are_square.last(), Some(&true), "seed {seed}");
                assert!(are_square.len() > 1 || position.moves_played() > 30, "seed {seed}");
            }
            picture = picture.after(&position, &next).unwrap();
            position.play(&next).unwrap();
        }
    }
}
