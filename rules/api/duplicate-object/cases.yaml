-- in one file --
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {x: one}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: other}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}} # want: duplicate-object "already defined at manifest.yaml:1"
-- alternatives in one directory --
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
-- alternatives in one directory/other.yaml --
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
-- in the paths of a cluster/prod/a.yaml --
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
-- in the paths of a cluster/prod/b.yaml --
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}} # want: duplicate-object "delete one"
-- in the paths of a cluster/staging/a.yaml --
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
-- in the paths of a cluster/.daemonlint.yaml --
clusters: [{name: prod, paths: [prod]}, {name: staging, paths: [staging]}]
-- generated names --
{apiVersion: v1, kind: ConfigMap, metadata: {generateName: a-}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {generateName: a-}}
