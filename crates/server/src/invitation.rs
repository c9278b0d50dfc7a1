//! The link into a room or a class, and its QR code.

use axum::http::Uri;
use qrcode::{Color, QrCode};
use sprouts_game::host::Reach;
use sprouts_game::host::internal::Invitation;

use crate::network::{is_loopback, network_addresses};

/// `page` is the address at which the visitor has the page. One on loopback is of no use to other devices.
/// The link is that address and then `rest`.
pub(crate) fn invitation(name: &str, page: &str, rest: &str, reach: Reach) -> Invitation {
    let uri: Uri = page.parse().unwrap_or_default();
    let is_local = uri.host().is_some_and(is_loopback);
    let shared =
        (is_local && reach == Reach::Network).then(|| network_addresses().first().copied()).flatten();
    let page =
        shared.map_or(page.into(), |address| format!("http://{address}:{}/", uri.port_u16().unwrap_or(80)));
    let link = format!("{page}{rest}");
    let rows = |code: QrCode| {
        let row =
            |row: &[Color]| row.iter().map(|&square| if square == Color::Dark { '1' } else { '0' }).collect();
        code.to_colors().chunks(code.width()).map(row).collect()
    };
    let reach = if reach == Reach::Network && is_local && shared.is_none() { Reach::Machine } else { reach };
    let code = QrCode::new(&link).map(rows).unwrap_or_default();
    Invitation { room: name.into(), link, code, reach }
}
