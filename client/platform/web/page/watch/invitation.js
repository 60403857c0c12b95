// The QR code that takes a phone to this page.
import { byId, setText } from "../../../../../common/web/dom.js";
import { addressForPhones } from "../../../../../common/web/phone_address.js";
import { drawQrCode } from "../../../../../common/web/qr.js";
import { addressOf, currentChoice } from "./address.js";

export async function showInvitation() {
  const address = await addressForPhones(addressOf({ room: currentChoice().room }));
  drawQrCode(byId("qr", HTMLCanvasElement), address.href);
  setText(byId("address"), address.host + address.pathname);
}
