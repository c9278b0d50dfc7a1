//! New places for all the parts of a picture.

use crate::geometry::Point;
use crate::survey::Regions;
use crate::{Line, Picture};

/// Rounded, but not yet checked.
pub(crate) struct Outline {
    pub(crate) spots: Vec<Point>,
    pub(crate) strands: Vec<Vec<Point>>,
}

impl Outline {
    /// `original` moved to here, if nothing touches and it still has these regions. Lines that stayed put are shared with it.
    pub(crate) fn picture(&self, original: &Picture, regions: &Regions) -> Option<Picture> {
        let mut given = original.given.clone();
        for (line, path) in
            given.lines.iter_mut().zip(&self.strands).filter(|(line, path)| *line.path != ***path)
        {
            line.path = path[..].into();
        }
        let lines =
            original.lines.iter().zip(self.strands[given.lines.len()..].chunks(2)).map(|(line, halves)| {
                let path = [&halves[0], &halves[1][1..]].concat();
                let path = if *path == *line.path { line.path.clone() } else { path.into() };
                Line { path, middle: halves[0].len() - 1, ..*line }
            });
        Picture::with_given(
            original.rules,
            original.sheet,
            self.spots[..original.rules.spots].to_vec(),
            given,
            lines.collect(),
        )
        .ok()
        .filter(|picture| picture.regions() == *regions)
    }
}
