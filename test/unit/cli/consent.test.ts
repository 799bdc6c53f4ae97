import assert from 'node:assert/strict';
import { agreesTo, consentTo, parseAddress, withoutPasswords } from '../../../src/model/database';

describe('consent to a server', () => {
  const plain = 'postgresql://ci@db.example.com/shop';

  it('by its host is to its usual port, with TLS and the usual authorities', () => {
    assert.ok(agreesTo('DB.example.com', parseAddress(plain)));
    const others = [`${plain}?sslmode=disable`, `${plain}?sslrootcert=my ca.pem`, 'hive2://ci@db.example.com:5432/a'];
    for (const address of others.map(parseAddress)) {
      assert.ok(!agreesTo('db.example.com', address));
      assert.ok(agreesTo(consentTo(address), address));
    }
    assert.ok(!agreesTo('db.example.com:5432', parseAddress(others[0])));
    assert.ok(!agreesTo(plain, parseAddress(others[0])));
  });

  it('shows no password, after a user with an @ too', () => {
    assert.equal(withoutPasswords('postgresql://ana@corp:hunter2@db/shop'), 'postgresql://ana@corp:***@db/shop');
    assert.equal(withoutPasswords('host=db password=hunter2 dbname=shop'), 'host=db password=***');
    assert.equal(parseAddress('postgresql://ana@corp@db:5433/shop#scores').port, 5433);
  });
});
