//! Requests to stop: Ctrl-C, `kill` and the terminal's hang-up.

/// Calls `handler` for each request to stop, on a thread of its own. A hang-up that is ignored, as under `nohup`, stays
/// ignored.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    // `ctrlc` always takes over the hang-up, so the old setting is noted first and restored afterwards.
    #[cfg(unix)]
    let was_ignored = ignore_hang_up();
    ctrlc::set_handler(handler)?;
    #[cfg(unix)]
    if was_ignored {
        ignore_hang_up();
    }
    Ok(())
}

/// Ignores the hang-up signal from now on, and returns whether it was ignored already.
#[cfg(unix)]
fn ignore_hang_up() -> bool {
    // SAFETY: ignoring a signal installs no code of ours, and the old handler is only compared.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}
