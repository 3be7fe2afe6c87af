/** Notifications from a hidden page. They go through a service worker, as phones require. */
import { computed, signal } from "@preact/signals";
import { stored } from "./storage";

const supported = "Notification" in window && "serviceWorker" in navigator;
const permission = signal(supported ? Notification.permission : "default");
const wanted = stored("notifications", false);

export const notifying = computed(() => wanted.value && permission.value === "granted");

/** Why this page cannot notify, as a sentence, or "". */
export const whyNoNotifications = computed(() => {
  if (!isSecureContext) return "This needs an https:// address. The tab's title shows your turn.";
  if (!supported) return "This browser cannot. On an iPhone, add the page to the home screen.";
  return permission.value === "denied" ? "Your browser's settings block them for this site." : "";
});

async function worker() {
  await navigator.serviceWorker.register("./notifier.js");
  return navigator.serviceWorker.ready;
}

/** Switches notifications on or off. Only this asks for the browser's permission. */
export async function askToNotify(on: boolean) {
  if (on && supported) permission.value = await Notification.requestPermission();
  wanted.value = on;
}

/** Shows a notification until the page is looked at, or the returned function is called. */
export function notifyIfHidden(title: string, body: string) {
  if (!notifying.value || !document.hidden) return;
  const tag = location.href; // the worker brings the page at this address to the front
  const showing = worker()
    .then(async (registration) => {
      await registration.showNotification(title, { body, tag, icon: "./icon-192.png" });
      return registration;
    })
    .catch(() => {
      permission.value = Notification.permission; // it may have been taken back
      return null;
    });
  async function withdraw() {
    document.removeEventListener("visibilitychange", withdraw);
    for (const shown of (await (await showing)?.getNotifications({ tag })) ?? []) shown.close();
  }
  document.addEventListener("visibilitychange", withdraw);
  return withdraw;
}
