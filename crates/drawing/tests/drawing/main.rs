//! Strokes, routes and easing apart, through the public interface.

mod crosses;
mod easing;
mod layout;
mod paper;
mod routes;
mod rubbing;
mod strokes;
