//! The process as an AppKit application: its menu, its queue of events, and requests to quit.

use std::cell::Cell;
use std::sync::Once;
use std::time::Duration;

use objc2::rc::Retained;
use objc2::runtime::{NSObject, NSObjectProtocol, ProtocolObject};
use objc2::{DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send, sel};
use objc2_app_kit::{
    NSApplication, NSApplicationActivationPolicy, NSApplicationDelegate,
    NSApplicationTerminateReply, NSEvent, NSEventMask, NSMenu, NSMenuItem, NSWindow,
    NSWindowDelegate,
};
use objc2_foundation::{NSDate, NSDefaultRunLoopMode, NSString};

define_class!(
    /// Refuses to quit or close, and notes the request, so that the main loop can save and then end.
    // SAFETY: `NSObject` asks nothing of a subclass, and this one has no `Drop`.
    #[unsafe(super = NSObject)]
    #[thread_kind = MainThreadOnly]
    #[ivars = Cell<bool>]
    pub struct QuitListener;

    // SAFETY: it has no methods to implement.
    unsafe impl NSObjectProtocol for QuitListener {}

    // SAFETY: the signature is the protocol's.
    unsafe impl NSApplicationDelegate for QuitListener {
        /// Cmd+Q, the Dock's Quit and logging out. On any other reply AppKit would not return to us.
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            self.ivars().set(true);
            NSApplicationTerminateReply::TerminateCancel
        }
    }

    // SAFETY: the signature is the protocol's.
    unsafe impl NSWindowDelegate for QuitListener {
        #[unsafe(method(windowShouldClose:))]
        fn should_close(&self, _: &NSWindow) -> bool {
            self.ivars().set(true);
            false
        }
    }
);

pub struct Application {
    shared: Retained<NSApplication>,
    /// AppKit does not keep its delegates alive.
    pub quit_listener: Retained<QuitListener>,
}

impl Application {
    pub fn start(main_thread: MainThreadMarker) -> Self {
        let shared = NSApplication::sharedApplication(main_thread);
        let allocated = QuitListener::alloc(main_thread).set_ivars(Cell::new(false));
        // SAFETY: this is the signature of `NSObject`'s initialiser.
        let quit_listener: Retained<QuitListener> = unsafe { msg_send![super(allocated), init] };
        shared.setDelegate(Some(ProtocolObject::from_ref(&*quit_listener)));
        // The benchmark opens one window after another, but a process is launched once.
        static LAUNCH: Once = Once::new();
        LAUNCH.call_once(|| {
            // A program outside a bundle otherwise gets neither the keyboard nor a menu.
            shared.setActivationPolicy(NSApplicationActivationPolicy::Regular);
            shared.setMainMenu(Some(&menu_bar(main_thread)));
            shared.finishLaunching();
        });
        Self { shared, quit_listener }
    }

    /// Takes the keyboard from the terminal. The menu works only if launching has finished by then,
    /// which takes a pass over the first events.
    pub fn come_to_front(&self) {
        while let Some(event) = self.next_event() {
            self.dispatch(&event);
        }
        #[expect(deprecated, reason = "its successor needs macOS 14")]
        self.shared.activateIgnoringOtherApps(true);
    }

    pub fn is_asked_to_quit(&self) -> bool {
        self.quit_listener.ivars().get()
    }

    pub fn is_hidden(&self) -> bool {
        self.shared.isHidden()
    }

    pub fn next_event(&self) -> Option<Retained<NSEvent>> {
        self.event_before(&NSDate::distantPast(), true)
    }

    /// Sleeps until there is an event, or `timeout` is over.
    pub fn wait(&self, timeout: Duration) {
        self.event_before(&NSDate::dateWithTimeIntervalSinceNow(timeout.as_secs_f64()), false);
    }

    fn event_before(&self, deadline: &NSDate, dequeue: bool) -> Option<Retained<NSEvent>> {
        // SAFETY: it is a constant of Foundation's.
        let mode = unsafe { NSDefaultRunLoopMode };
        let (mask, deadline) = (NSEventMask::Any, Some(deadline));
        self.shared.nextEventMatchingMask_untilDate_inMode_dequeue(mask, deadline, mode, dequeue)
    }

    /// Lets AppKit act on an event: move the window, open the menu and so on.
    pub fn dispatch(&self, event: &NSEvent) {
        self.shared.sendEvent(event);
    }

    /// Works the menu's item whose shortcut this key is, and returns whether there is one.
    pub fn run_shortcut(&self, key: &NSEvent) -> bool {
        self.shared.mainMenu().is_some_and(|menu| menu.performKeyEquivalent(key))
    }
}

impl Drop for Application {
    fn drop(&mut self) {
        self.shared.setDelegate(None);
    }
}

fn menu_bar(main_thread: MainThreadMarker) -> Retained<NSMenu> {
    let menu = NSMenu::new(main_thread);
    for (title, action, key) in [
        ("Hide Carom", sel!(hide:), "h"),
        ("Minimise", sel!(performMiniaturize:), "m"),
        ("Quit Carom", sel!(terminate:), "q"),
    ] {
        let (title, key) = (NSString::from_str(title), NSString::from_str(key));
        // SAFETY: each is an action of `NSApplication` or `NSWindow`, and takes only its sender.
        unsafe { menu.addItemWithTitle_action_keyEquivalent(&title, Some(action), &key) };
    }
    let (bar, item) = (NSMenu::new(main_thread), NSMenuItem::new(main_thread));
    item.setSubmenu(Some(&menu));
    bar.addItem(&item);
    bar
}
