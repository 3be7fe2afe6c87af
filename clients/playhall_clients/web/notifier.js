// The service worker that shows notifications. It caches nothing and sees no request.

/** Brings the page that a notification came from to the front, or opens it again. */
async function showPage(address) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  // A page's `url` may be the one that it was loaded at, with another room after the #.
  const page =
    pages.find(({ url }) => url === address) ??
    pages.find(({ url }) => url.startsWith(registration.scope));
  return page ? page.focus() : clients.openWindow(address);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showPage(event.notification.tag));
});
