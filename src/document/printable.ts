const CONTROL_PICTURES = 0x2400;

/**
 * Makes control characters visible, so that they can neither drive a terminal nor reorder the text around them.
 * The length stays the same, so offsets into the text still hold.
 */
export function printable(text: string): string {
  return text.replace(/\r\n|(?![\n\t])[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (control) => {
    if (control === '\r\n') return ' \n';
    if ('\r\u2028\u2029'.includes(control)) return '\n';
    const code = control.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(CONTROL_PICTURES + code) : '\ufffd';
  });
}
