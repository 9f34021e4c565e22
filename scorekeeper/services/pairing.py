"""The one-time codes that give a second phone a browser's identity.

The store has only the hash of a browser's token. For the life of a code it also has the token itself,
encrypted with the code and the app's secret key, neither of which it holds.
"""

import hmac
import secrets
import threading
import time
from dataclasses import dataclass

from scorekeeper.games.refusal import N_, Refusal
from scorekeeper.services.forwarding import current_token, forwarding, masked
from scorekeeper.services.game_service import fingerprint
from scorekeeper.services.locking import one_at_a_time
from scorekeeper.services.preferences import Preferences
from scorekeeper.storage.pairings import Pairing
from scorekeeper.storage.store import Store

LIFETIME_MINUTES = 10
MAX_WRONG_GUESSES = 5

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's Base32.
_LOOKALIKES = str.maketrans("OIL", "011")
_GROUP, _LENGTH = 4, 12  # The first group finds the pairing, and the other 40 bits are its secret.
_USED_CODE = "used_code"  # The preference that holds the verifier of the last code that was used.
_JOIN_LOCK = threading.Lock()  # Two phones that confirm each other's codes at once must not swap.

SENTENCES = {
    "code_is_own": N_("This browser has these games already. Use the code on the other phone."),
    "code_malformed": N_("A code has %(length)s letters and digits."),
    "code_not_valid": N_(
        "This code is wrong, used or expired. Check it, or show a new one on the other phone."
    ),
}


@dataclass(frozen=True)
class PairingCodes:
    store: Store
    secret_key: str

    def issue(self, token: str) -> str:
        """A code for the browser with this token. Its earlier code stops working."""
        now = int(time.time())
        while True:
            code = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
            encrypted, expires = self._masked(token, code), now + LIFETIME_MINUTES * 60
            pairing = Pairing(code[:_GROUP], fingerprint(token), self._verifier(code), encrypted, expires)
            if self.store.pairings.add(pairing, now):
                return "-".join(code[start : start + _GROUP] for start in range(0, _LENGTH, _GROUP))

    def check(self, typed: str, token: str) -> str:
        """Returns the other browser's token. It does not use the code up, but a few wrong guesses do."""
        code = _read_code(typed)
        pairing = self.store.pairings.find(code[:_GROUP])
        if not pairing or pairing.expires <= time.time() or pairing.wrong_guesses >= MAX_WRONG_GUESSES:
            raise Refusal("code_not_valid")
        if not hmac.compare_digest(pairing.verifier, self._verifier(code)):
            self.store.pairings.count_wrong_guess(pairing.selector)
            raise Refusal("code_not_valid")
        other = current_token(self.store, self._masked(pairing.encrypted_token, code))
        if other == token:
            raise Refusal("code_is_own")
        return other

    def redeem(self, typed: str, token: str) -> str:
        """Joins the browser's games and preferences to the other's, and returns the other's token."""
        with one_at_a_time(_JOIN_LOCK):
            token = current_token(self.store, token)
            other = self.check(typed, token)
            source, target = fingerprint(token), fingerprint(other)
            joined = Preferences.load(self.store, target).joined_with(Preferences.load(self.store, source))
            if not self.store.pairings.remove(_read_code(typed)[:_GROUP]):
                raise Refusal("code_not_valid")
            for name, value in joined.values().items():
                self.store.set_preference(target, name, value)
            self.store.hand_over(source, target, forwarding(token, other))
            self.store.set_preference(target, _USED_CODE, self._verifier(_read_code(typed)))
        return other

    def has_joined(self, typed: str, token: str) -> bool:
        """Whether this is the code that last joined the browser to another."""
        used = self.store.preference(fingerprint(current_token(self.store, token)), _USED_CODE)
        return bool(used == self._verifier(_read_code(typed)))

    def _verifier(self, code: str) -> str:
        return self._derived("verifier", code).hex()

    def _masked(self, token: str, code: str) -> str:
        return masked(token, self._derived("mask", code))

    def _derived(self, purpose: str, code: str) -> bytes:
        return hmac.digest(self.secret_key.encode(), f"pairing {purpose} {code}".encode(), "sha256")


def _read_code(typed: str) -> str:
    code = "".join(filter(str.isalnum, typed[: 10 * _LENGTH])).upper().translate(_LOOKALIKES)
    if len(code) != _LENGTH:
        raise Refusal("code_malformed", length=_LENGTH)
    return code
