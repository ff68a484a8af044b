"""A passkey in software, which answers as a browser does."""

import json
import secrets
from hashlib import sha256

import cbor2
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec

from tests.notifications.services import encoded


class Authenticator:
    def __init__(self, origin):
        self.origin, self._id, self._key = (
            origin,
            secrets.token_bytes(16),
            ec.generate_private_key(ec.SECP256R1()),
        )

    def create(self, options):
        self._user, public = options["user"]["id"], self._key.public_key().public_numbers()
        key = cbor2.dumps({1: 2, 3: -7, -1: 1, -2: public.x.to_bytes(32), -3: public.y.to_bytes(32)})
        data = self._head(options["rp"]["id"], 0x45) + bytes(16) + len(self._id).to_bytes(2) + self._id + key
        attestation = cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data})
        return self._answer(clientDataJSON=self._client("create", options), attestationObject=attestation)

    def get(self, options, **client_data):
        client, data = self._client("get", options, **client_data), self._head(options["rpId"], 0x05)
        signature = self._key.sign(data + sha256(client).digest(), ec.ECDSA(hashes.SHA256()))
        answer = self._answer(clientDataJSON=client, authenticatorData=data, signature=signature)
        answer["response"]["userHandle"] = self._user
        return answer

    def _head(self, host, flags):
        return sha256(host.encode()).digest() + bytes([flags, 0, 0, 0, 0])

    def _client(self, kind, options, **more):
        fields = {"type": f"webauthn.{kind}", "challenge": options["challenge"], "origin": self.origin}
        return json.dumps(fields | more).encode()

    def _answer(self, **response):
        name, fields = encoded(self._id), {field: encoded(value) for field, value in response.items()}
        return {"id": name, "rawId": name, "type": "public-key", "response": fields}
