//! Strokes, routes and easing apart, through the public interface.

mod easing;
mod paper;
mod routes;
mod strokes;
