//! Requests to stop: Ctrl-C, `kill` and the terminal's hang-up.

/// Has `handler` called for each, on a thread of its own. A hang-up that is ignored, as under `nohup`, stays so.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    #[cfg(unix)]
    let was_ignored = ignore_hang_up();
    ctrlc::set_handler(handler)?;
    #[cfg(unix)]
    if was_ignored {
        ignore_hang_up();
    }
    Ok(())
}

/// Returns whether it was ignored already.
#[cfg(unix)]
fn ignore_hang_up() -> bool {
    // SAFETY: ignoring a signal installs no code of ours, and the old handler is only compared.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}
