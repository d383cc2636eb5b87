// NVIDIA's libraries go straight to the driver, so a program that ignored their statuses would print a wrong answer.
// These stand in for the call with which a program opens each one.
#include "runtime/api/refused.h"

#define REFUSE(name) \
    extern "C" __attribute__((visibility("default"))) void name() { warpsim::runtime::refuse_call(#name); }

REFUSE(cuInit)
REFUSE(cublasCreate_v2)
REFUSE(cublasInit)
REFUSE(cublasLtCreate)
REFUSE(cublasXtCreate)
REFUSE(cudnnCreate)
REFUSE(cufftCreate)
REFUSE(cufftPlan1d)
REFUSE(cufftPlan2d)
REFUSE(cufftPlan3d)
REFUSE(cufftPlanMany)
REFUSE(curandCreateGenerator)
REFUSE(cusolverDnCreate)
REFUSE(cusolverSpCreate)
REFUSE(cusparseCreate)
REFUSE(cutensorCreate)
REFUSE(ncclCommInitAll)
REFUSE(ncclCommInitRank)
REFUSE(nvrtcCreateProgram)
