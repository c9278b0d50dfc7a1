//! A page's socket, for as long as it is open.

use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket};
use sprouts_game::host::Answer;
use sprouts_game::host::internal::HostFault;
use tokio::time::timeout;

use crate::hub::Connection;
use crate::limits::Bucket;
use crate::visitor::Visitor;

/// How long a page may take to receive one event, or to say what it has come for.
const PATIENCE: Duration = Duration::from_secs(30);

/// A quiet page is asked this often whether it is there, which also keeps a proxy from closing its socket.
const PING: Duration = Duration::from_secs(25);

pub(crate) async fn first_message(socket: &mut WebSocket) -> Option<String> {
    Some(timeout(PATIENCE, socket.recv()).await.ok()??.ok()?.into_text().ok()?.to_string())
}

/// Says whether the page took it in time.
async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(PATIENCE, socket.send(message)).await, Ok(Ok(())))
}

pub(crate) async fn tell(socket: &mut WebSocket, answer: Answer) -> bool {
    send(socket, Message::text(answer.event)).await
}

pub(crate) async fn talk(socket: WebSocket, mut connection: Connection, visitor: &Visitor) {
    relay(socket, &mut connection, visitor).await;
    connection.leave();
}

async fn relay(mut socket: WebSocket, connection: &mut Connection, visitor: &Visitor) {
    let (mut messages, mut work) = (Bucket::of_messages(), Bucket::of_work());
    let (mut heard, mut resume) = (Instant::now(), Instant::now());
    let mut pings = tokio::time::interval_at((heard + PING).into(), PING);
    loop {
        // A page that has overdrawn is not read for a while, and so is slowed down without losing anything.
        let received = async {
            if resume > Instant::now() {
                tokio::time::sleep_until(resume.into()).await;
            }
            socket.recv().await
        };
        let is_open = tokio::select! {
            // Events first, so that a page that sends quickly does not fall behind.
            biased;
            event = connection.events.recv() => match event {
                Some(event) => send(&mut socket, Message::Text(event)).await,
                None => false,
            },
            message = received => {
                let (mut spent, mut is_open) = (Duration::ZERO, true);
                match message {
                    Some(Ok(Message::Text(command))) => spent = connection.command(command).await,
                    Some(Ok(Message::Binary(_))) => is_open = tell(&mut socket, HostFault::MessageNotText.into()).await,
                    Some(Ok(_)) => {}
                    Some(Err(error)) => {
                        tell(&mut socket, HostFault::MessageNotReceived { detail: error.to_string() }.into()).await;
                        return;
                    }
                    None => return,
                }
                heard = Instant::now();
                if !visitor.is_owner {
                    resume = heard + messages.take(1.0, heard).max(work.take(spent.as_secs_f64(), heard));
                }
                is_open
            }
            _ = pings.tick() => heard.max(resume).elapsed() < 3 * PING && send(&mut socket, Message::Ping("".into())).await,
        };
        if !is_open {
            return;
        }
    }
}
