# Keeps keys and tokens out of the agent's context, and out of the project's files.
id: secrets-read-env
title: No reading of .env files
reads:
  - "**/.env"
  - "**/.env.*"
  - /**/.env
  - /**/.env.*
  - "!**/.env*.{example,sample,template,dist,defaults,schema}"
  - "!/**/.env*.{example,sample,template,dist,defaults,schema}"
assert: false
message: ${path} holds secrets. Once read, copied or sourced, they can reach the model and its logs.
fix: Read `.env.example` for the names. Let the program load the values itself, as `node --env-file=.env` does, or ask a person.
examples:
  pass: [.env.example, .env.local.sample, src/env.ts]
  block: [.env, api/.env.production]
---
id: secrets-read-key
title: No reading of private keys and credentials
reads:
  - /**/id_{rsa,dsa,ecdsa,ed25519}
  - "**/*.{key,pem,p12,pfx,jks,keystore}"
  - ~/**/*.{key,pem,p12,pfx,jks,keystore}
  - /etc/{ssl,pki/tls}/private/*
  - /**/privkey*.pem
  - "!/**/*{cert,chain,public,pubkey,bundle}*.pem"
  - "!/**/{ca,*.pub,*.crt}.pem"
  - "!/**/public*.key"
  - /**/.ssh/*
  - "!/**/.ssh/{*.pub,config,known_hosts*,authorized_keys}"
  - ~/.aws/credentials
  - ~/.config/gcloud/{credentials.db,application_default_credentials.json}
  - ~/.config/gh/hosts.yml
  - ~/.docker/config.json
  - ~/.gnupg/private-keys-v1.d/*
  - ~/.kube/config
  - ~/.{netrc,npmrc,pgpass,pypirc,git-credentials}
assert: false
message: By its name, ${path} may hold a key or a credential, and what is read goes to the model and into its logs.
fix: Give the path to the tool that needs it, as in `ssh -i PATH`, or ask a person.
examples:
  pass: [~/.ssh/id_ed25519.pub, ~/.ssh/config, /etc/apt/keyrings/node.key, tls/fullchain.pem, src/keys.ts]
  block: [~/.ssh/id_ed25519, ~/.aws/credentials, tls/server.key, deploy/id_rsa, ~/Downloads/aws.pem]
---
id: secrets-token
title: No tokens in files
files: ["**/*", "!**/*.pdf", "!**/.env", "!**/.env.!(*example|*sample|*template)"]
format: text
optional: true
sensitive: true
each: lines.*
assert:
  not:
    matches:
      - var: ""
      - "\\b(?:\
        (?:AKIA|ASIA)(?![A-Z0-9]{9}EXAMPLE|X{16})[A-Z0-9]{16}\\b\
        |gh[pousr]_(?![xX]{8})[A-Za-z0-9]{36}\
        |github_pat_(?![xX]{8})\\w{60}\
        |glpat-(?![xX]{8})[\\w-]{20}\
        |npm_(?![xX]{8})[A-Za-z0-9]{36}\\b\
        |pypi-AgEIcHlwaS5vcmc[\\w-]{50}\
        |xox[abprs]-\\d{8,14}-(?!your)[A-Za-z0-9-]{10}\
        |[sr]k_live_(?![xX]{8})[A-Za-z0-9]{24}\
        |sk-(?:ant-[a-z]+\\d\\d|proj|svcacct)-(?![xX]{8}|your)[\\w-]{40}\
        |AIza(?!..[xX]{8})[\\w-]{35}(?![\\w-])\
        )\
        |-----BEGIN (?:[A-Z]+ )?PRIVATE KEY(?: BLOCK)?-----(?:\\s*$|(?:\\\\r)?\\\\n[A-Za-z0-9+/]{20})"
message: This line holds what looks like an access token or a private key.
fix: Read the value from an environment variable, and keep it in a `.env` file that git ignores.
# The examples are made up, and spelled with escapes so that this file holds no token itself.
examples:
  pass:
    - "token = os.environ['GITHUB_TOKEN']\n"
    - "aws_access_key_id = AKIAIOSFODNN7EXAMPLE\n"
    - "GITHUB_TOKEN=ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\n"
    - "SLACK_TOKEN=xoxb-1234567890-your-token-here\n"
  block:
    - "token = 'ghp\x5f0123456789abcdefghijklmnopqrstuvwxyz'\n"
    - "aws_access_key_id = \x41KIA0123456789ABCDEF\n"
    - "-----BEGIN OPENSSH PRIVATE\x20KEY-----\n"
