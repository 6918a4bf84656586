// Small changes that walk into each core trap.

const LIMITS = `
          resources {
            limits = {
              cpu    = "750m"
              memory = "384Mi"
            }
          }
`;

export function deployment(name: string, { limits = true } = {}): string {
  return `resource "kubernetes_deployment_v1" "${name}" {
  metadata {
    name = "${name}"
  }

  spec {
    selector {
      match_labels = { app = "${name}" }
    }

    template {
      metadata {
        labels = { app = "${name}" }
      }

      spec {
        container {
          name  = "${name}"
          image = "registry.example.test/${name}:1.4"
${limits ? LIMITS : ""}        }
      }
    }
  }
}
`;
}

export function cronJob(name: string, schedule: string): string {
  return `resource "kubernetes_cron_job_v1" "${name}" {
  metadata {
    name = "${name}"
  }

  spec {
    schedule = "${schedule}"

    job_template {
      metadata {}

      spec {
        template {
          metadata {}

          spec {
            container {
              name  = "${name}"
              image = "registry.example.test/${name}:1.4"
            }
          }
        }
      }
    }
  }
}
`;
}

/** Runs once a year, so that the next runs, which comments show, do not change during a test. */
export const ZONED = "CRON_TZ=Europe/Oslo 0 3 1 6 *";
export const UNZONED = "0 3 1 6 *";

const SUSPENDED_JOB = `resource "kubernetes_job_v1" "backfill" {
  metadata {
    name = "backfill"
  }

  spec {
    suspend = true

    template {
      metadata {}

      spec {
        restart_policy = "Never"

        container {
          name  = "backfill"
          image = "registry.example.test/backfill:1.4"
        }
      }
    }
  }
}
`;

const MANIFEST_JOB = `resource "kubernetes_manifest" "migrate" {
  manifest = {
    apiVersion = "batch/v1"
    kind       = "Job"
    metadata = {
      name      = "migrate"
      namespace = "default"
    }
    spec = {
      template = {
        spec = {
          restartPolicy = "Never"
          containers    = [{ name = "migrate", image = "registry.example.test/migrate:1.4" }]
        }
      }
    }
  }
}
`;

export const QUOTA_LOADER = `resource "kubernetes_manifest" "quota" {
  manifest = yamldecode(file("\${path.module}/quota.yaml"))
}
`;

export const QUOTA = `apiVersion: v1
kind: ResourceQuota
metadata:
  name: quota
  namespace: default
spec:
  hard:
    pods: "20"
`;

export const STATUS = `status:
  used:
    pods: "3"
`;

export const FIVE_TRAPS = {
  rules: ["cron-tz", "delete-propagation", "job-suspend", "manifest-status", "resources-removal"],
  base: {
    "apps/web.tf": deployment("web"),
    "apps/report.tf": cronJob("report", UNZONED),
    "apps/quota.tf": QUOTA_LOADER,
    "apps/quota.yaml": QUOTA,
  },
  change: {
    "apps/web.tf": deployment("web", { limits: false }),
    "apps/report.tf": cronJob("report", ZONED),
    "apps/quota.yaml": QUOTA + STATUS,
    "apps/jobs.tf": `${SUSPENDED_JOB}\n${MANIFEST_JOB}`,
  },
};
